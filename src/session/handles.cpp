#include "session/handles.hpp"

#include <memory>
#include <utility>

#include "scene/lettering.hpp"
#include "session/figure.hpp"

namespace wavetank {
namespace {

using HandleKind = Handle::Kind;

constexpr std::size_t most_corner_handles = 24;
/// How far the turning handle stands off, in reaches.
constexpr double stand_off = 4;

double degrees_of(Vec2 offset) {
    return std::atan2(offset.y, offset.x) / radians(1);
}

/// Collects the handles of one item.
template <class T>
class Maker {
public:
    Maker(const T& item, Tank tank, std::vector<Handle>& handles)
        : item_(std::make_shared<const T>(item)), tank_(std::move(tank)), handles_(&handles) {}

    void add(HandleKind kind, Vec2 at, std::function<void(T&, const Grip&)> change) const {
        handles_->push_back({kind, at, [item = item_, change = std::move(change)](const Grip& grip) {
                                 T changed = *item;
                                 change(changed, grip);
                                 return std::vector<Item>{std::move(changed)};
                             }});
    }

    /// The handle of a point, which Shift aligns with `other`.
    void point(Vec2 T::*member, Vec2 other) const {
        const bool confined = is_confined(*item_);
        add(HandleKind::point, (*item_).*member, [member, other, confined, tank = tank_](T& item, const Grip& grip) {
            const Vec2 to = grip.shift ? grip.snap.aligned(other, grip.point) : grip.snap.point(grip.point);
            item.*member = confined ? clamped(to, tank) : to;
        });
    }

    void ends() const {
        point(&T::from, item_->to);
        point(&T::to, item_->from);
    }

private:
    std::shared_ptr<const T> item_;
    Tank tank_;
    std::vector<Handle>* handles_;
};

/// An object's own axes.
struct Frame {
    Vec2 origin;
    Vec2 axis;

    [[nodiscard]] Vec2 to_tank(Vec2 local) const { return origin + rotated(local, axis); }
    [[nodiscard]] Vec2 to_local(Vec2 point) const { return rotated(point - origin, {axis.x, -axis.y}); }
};

/// The side or corner across from the one that is dragged stays where it is.
void add_box_handles(const Maker<Object>& maker, const Object& box, Frame frame, const Tank& tank) {
    constexpr std::array<Vec2, 8> sides{{{1, 1}, {-1, 1}, {-1, -1}, {1, -1}, {1, 0}, {0, 1}, {-1, 0}, {0, -1}}};
    for (const Vec2 side : sides) {
        const Vec2 half{side.x * box.size.x / 2, side.y * box.size.y / 2};
        maker.add(HandleKind::size, frame.to_tank(half), [=](Object& object, const Grip& grip) {
            const Vec2 span = frame.to_local(grip.point) + half;
            const Vec2 old = object.size;
            if (side.x != 0) object.size.x = grip.snap.size(span.x * side.x);
            if (side.y != 0) object.size.y = grip.snap.size(span.y * side.y);
            if (grip.shift && side.x != 0 && side.y != 0) object.size.y = tidy(object.size.x * old.y / old.x);
            object.center = tidy(frame.to_tank(Vec2{side.x * object.size.x, side.y * object.size.y} / 2 - half), tank);
        });
    }
}

/// Each corner scales the text about its centre.
void add_text_handles(const Maker<Object>& maker, Object text, Frame frame, const Tank& tank) {
    text.center = {};
    text.angle = 0;
    const Box box = figure_of(text, tank).box();
    if (box.empty()) return;
    for (const Vec2 corner : {box.high, Vec2{box.low.x, box.high.y}, box.low, Vec2{box.high.x, box.low.y}}) {
        maker.add(HandleKind::size, frame.to_tank(corner), [=](Object& object, const Grip& grip) {
            object.height =
                grip.snap.size(object.height * dot(frame.to_local(grip.point), corner) / dot(corner, corner));
        });
    }
}

void add_slit_handles(const Maker<Object>& maker, const Object& slits, double reach) {
    maker.ends();
    const Frame frame{(slits.from + slits.to) / 2, (slits.to - slits.from) / length(slits.to - slits.from)};
    const double outer = (slits.count - 1) / 2.0;
    const double middle = outer * slits.spacing;
    // The two stand on opposite faces, so that they never hide each other.
    const double aside = slits.thickness / 2 + 1.5 * reach;
    maker.add(HandleKind::size, frame.to_tank({middle + slits.width / 2, aside}),
              [=](Object& object, const Grip& grip) {
                  object.width = grip.snap.size(2 * (frame.to_local(grip.point).x - middle));
              });
    if (slits.count == 1) return;
    for (const double side : {1.0, -1.0}) {
        maker.add(HandleKind::point, frame.to_tank({side * middle, -aside}), [=](Object& object, const Grip& grip) {
            object.spacing = grip.snap.size(side * frame.to_local(grip.point).x / outer);
        });
    }
}

void add_lens_handles(const Maker<Object>& maker, const Object& lens, Frame frame, double reach) {
    const double half = lens.aperture / 2;
    for (const double side : {1.0, -1.0}) {
        maker.add(HandleKind::size, frame.to_tank({0, side * half}), [=](Object& object, const Grip& grip) {
            object.aperture = grip.snap.size(2 * side * frame.to_local(grip.point).y);
            const double most = 2 / object.aperture;
            object.curvatures = {std::clamp(object.curvatures.x, -most, most),
                                 std::clamp(object.curvatures.y, -most, most)};
        });
        double Vec2::*face = side > 0 ? &Vec2::y : &Vec2::x;
        const double bend = lens.curvatures.*face * half;
        const double sag = half * bend / (1 + std::sqrt(std::max(0.0, 1 - bend * bend)));
        const double rim = std::max(lens.thickness / 2, reach);
        maker.add(HandleKind::point, frame.to_tank({side * (rim + sag), 0}), [=](Object& object, const Grip& grip) {
            const double wanted = side * frame.to_local(grip.point).x - rim;
            const double depth = std::abs(wanted) < reach / 2 ? 0 : std::clamp(wanted, -half, half);
            const double step = round_number(0.01 / half);
            object.curvatures.*face = tidy(std::trunc(2 * depth / (depth * depth + half * half) / step) * step);
        });
    }
}

void add_curve_handles(const Maker<Object>& maker, const Object& curve, Frame frame) {
    for (const double side : {1.0, -1.0}) {
        if (curve.shape == Shape::arc) {
            const Vec2 end = direction(side * radians(curve.sweep) / 2) * curve.radius;
            maker.add(HandleKind::point, frame.to_tank(end), [=](Object& object, const Grip& grip) {
                object.sweep =
                    std::max(grip.snap.angle(2 * std::abs(degrees_of(frame.to_local(grip.point))), grip.shift), 5.0);
            });
            continue;
        }
        const double y = side * curve.aperture / 2;
        maker.add(HandleKind::size, frame.to_tank({y * y / (4 * curve.focal_length), y}),
                  [=](Object& object, const Grip& grip) {
                      object.aperture = grip.snap.size(2 * side * frame.to_local(grip.point).y);
                  });
    }
    double Object::*size = curve.shape == Shape::arc ? &Object::radius : &Object::focal_length;
    maker.add(HandleKind::size, frame.to_tank({curve.*size, 0}),
              [=](Object& object, const Grip& grip) { object.*size = grip.snap.size(frame.to_local(grip.point).x); });
}

void add_round_handles(const Maker<Object>& maker, const Object& round, Frame frame) {
    const Vec2 radii = round.shape == Shape::circle ? Vec2{round.radius, round.radius} : round.radii;
    for (const Vec2 side : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
        maker.add(HandleKind::size, frame.to_tank({side.x * radii.x, side.y * radii.y}),
                  [=](Object& object, const Grip& grip) {
                      const Vec2 local = frame.to_local(grip.point);
                      if (object.shape == Shape::circle) {
                          object.radius = grip.snap.size(length(local));
                      } else {
                          (side.x != 0 ? object.radii.x : object.radii.y) = grip.snap.size(dot(local, side));
                      }
                  });
    }
}

void add_corner_handles(const Maker<Object>& maker, const Object& path) {
    if (path.points.size() > most_corner_handles) return;
    for (std::size_t n = 0; n < path.points.size(); ++n) {
        const Vec2 other = path.points[n > 0 ? n - 1 : 1];
        maker.add(HandleKind::point, path.points[n], [=](Object& object, const Grip& grip) {
            object.points[n] = grip.shift ? grip.snap.aligned(other, grip.point) : grip.snap.point(grip.point);
        });
    }
}

void add_group_handles(const std::vector<Item>& items, const Tank& tank, double reach, std::vector<Handle>& handles) {
    const Box box = box_of(items, tank);
    if (box.empty() || box.low == box.high) return;
    const Vec2 middle = (box.low + box.high) / 2;
    const Vec2 half = (box.high - box.low) / 2;
    const auto place = [all = std::make_shared<const std::vector<Item>>(items), tank](const Placement& placement) {
        std::vector<Item> result = *all;
        for (Item& item : result) item = placed(std::move(item), placement, tank);
        return result;
    };
    // What lies beyond the tank may be out of the picture.
    const auto in_sight = [&](Vec2 point) {
        const Vec2 limit = tank.true_size() - Vec2{reach, reach};
        return Vec2{std::max(reach, std::min(point.x, limit.x)), std::max(reach, std::min(point.y, limit.y))};
    };
    for (const Vec2 side : {Vec2{1, 1}, Vec2{-1, 1}, Vec2{-1, -1}, Vec2{1, -1}}) {
        const Vec2 corner{side.x * half.x, side.y * half.y};
        const Vec2 at = in_sight(middle + corner + side * (1.5 * reach));
        handles.push_back({HandleKind::size, at, [=](const Grip& grip) {
                               const double scale = 1 + dot(grip.point - at, corner) / (2 * dot(corner, corner));
                               return place(
                                   {.pivot = middle - corner, .scale = std::max(std::round(100 * scale), 2.0) / 100});
                           }});
    }
    // It stands on the side that has the more room.
    const double up = middle.y <= tank.size.y / 2 ? 1 : -1;
    const Vec2 knob = in_sight(middle + Vec2{0, up * (half.y + stand_off * reach)});
    handles.push_back({HandleKind::turn, knob, [=](const Grip& grip) {
                           const double degrees = degrees_of(grip.point - middle) - degrees_of(knob - middle);
                           return place({.pivot = middle, .degrees = grip.snap.angle(degrees, grip.shift)});
                       }});
}

void add_handles(const Object& object, const Tank& tank, double reach, std::vector<Handle>& handles) {
    const Maker<Object> maker(object, tank, handles);
    const Frame frame{object.center, direction(radians(object.angle))};
    switch (object.shape) {
        case Shape::circle: return add_round_handles(maker, object, frame);
        case Shape::slits: return add_slit_handles(maker, object, reach);
        case Shape::polygon:
        case Shape::line:
            add_corner_handles(maker, object);
            if (object.points.size() > 2) add_group_handles({object}, tank, reach, handles);
            return;
        case Shape::ellipse: add_round_handles(maker, object, frame); break;
        case Shape::text: add_text_handles(maker, object, frame, tank); break;
        case Shape::lens: add_lens_handles(maker, object, frame, reach); break;
        case Shape::parabola:
        case Shape::arc: add_curve_handles(maker, object, frame); break;
        default: add_box_handles(maker, object, frame, tank);
    }
    const bool curve = object.shape == Shape::parabola || object.shape == Shape::arc;
    const Vec2 way = curve ? Vec2{1, 0} : Vec2{0, 1};
    double far = 0;
    for (const Handle& handle : handles) far = std::max(far, dot(frame.to_local(handle.at), way));
    maker.add(HandleKind::turn, frame.to_tank(way * (far + stand_off * reach)), [=](Object& turned, const Grip& grip) {
        const double degrees = degrees_of(grip.point - frame.origin) - degrees_of(way);
        turned.angle = grip.snap.angle(std::remainder(degrees, 360), grip.shift);
    });
}

/// Either end spreads the row about its middle.
void add_row_handles(const Maker<Source>& maker, const Source& row, double reach) {
    if (row.count == 1) return;
    const Frame frame{row.position, direction(radians(row.angle))};
    const double outer = (row.count - 1) / 2.0;
    for (const double side : {1.0, -1.0}) {
        maker.add(HandleKind::point, frame.to_tank({side * outer * row.spacing, 0}),
                  [=](Source& source, const Grip& grip) {
                      source.spacing = grip.snap.size(side * frame.to_local(grip.point).x / outer);
                  });
    }
    maker.add(HandleKind::turn, frame.to_tank({outer * row.spacing + stand_off * reach, 0}),
              [=](Source& source, const Grip& grip) {
                  source.angle = grip.snap.angle(degrees_of(grip.point - frame.origin), grip.shift);
              });
}

void add_handles(const Probe& probe, const Tank& tank, double /*reach*/, std::vector<Handle>& handles) {
    const Maker<Probe> maker(probe, tank, handles);
    if (probe.shape == ProbeShape::line) maker.ends();
    if (probe.shape != ProbeShape::ring) return;
    for (const Vec2 side : {Vec2{1, 0}, Vec2{0, 1}, Vec2{-1, 0}, Vec2{0, -1}}) {
        maker.add(HandleKind::size, probe.center + side * probe.radius, [=](Probe& ring, const Grip& grip) {
            ring.radius = std::min(grip.snap.size(length(grip.point - ring.center)), room_round(ring.center, tank));
        });
    }
}

template <class T>
void add_handles(const T& item, const Tank& tank, [[maybe_unused]] double reach, std::vector<Handle>& handles) {
    if constexpr (!std::is_same_v<T, Float>) {
        const Maker<T> maker(item, tank, handles);
        const std::size_t anchors = anchors_of(item).size();
        if (anchors == 2) maker.ends();
        if constexpr (std::is_same_v<T, Note>) {
            if (anchors != 3) return;
            for (const auto member : {&Note::from, &Note::to}) maker.point(member, item.center);
            maker.point(&Note::center, item.from);
        }
        if constexpr (std::is_same_v<T, Source>) {
            if (item.is_row()) add_row_handles(maker, item, reach);
            if (item.motion == Motion::orbit) maker.point(&Source::center, item.position);
        }
    }
}

/// Those of the object with the same outline.
void add_outline_handles(const Source& source, const Tank& tank, double reach, std::vector<Handle>& handles) {
    add_handles(outline_object(source), tank, reach, handles);
    for (Handle& handle : handles) {
        handle.drag = [source, drag = std::move(handle.drag)](const Grip& grip) {
            return std::vector<Item>{with_outline(source, std::get<Object>(drag(grip).front()))};
        };
    }
}

}  // namespace

std::vector<Handle> handles_of(const std::vector<Item>& items, const Tank& tank, double reach) {
    std::vector<Handle> handles;
    const Source* source = items.size() == 1 ? std::get_if<Source>(items.data()) : nullptr;
    if (source != nullptr && source->has_outline()) {
        add_outline_handles(*source, tank, reach, handles);
    } else if (items.size() == 1) {
        std::visit([&](const auto& item) { add_handles(item, tank, reach, handles); }, items.front());
    } else {
        add_group_handles(items, tank, reach, handles);
    }
    return handles;
}

std::vector<Handle> handles_of(const Source& hull, const Source& seen, const Tank& tank, double reach) {
    std::vector<Handle> handles = handles_of({hull}, tank, reach);
    const Maker<Source> maker(hull, tank, handles);
    const Frame frame{seen.position, direction(radians(seen.angle))};
    // They stand clear of a small boat, so that it can still be dragged.
    const double clear = 1.5 * reach;
    for (const auto side : {&Vec2::x, &Vec2::y}) {
        Vec2 at;
        at.*side = hull.size.*side / 2 + clear;
        maker.add(HandleKind::size, frame.to_tank(at), [=](Source& source, const Grip& grip) {
            source.size.*side = grip.snap.size(2 * (frame.to_local(grip.point).*side - clear));
        });
    }
    if (hull.moves()) return handles;
    maker.add(HandleKind::turn, frame.to_tank({hull.size.x / 2 + clear + stand_off * reach, 0}),
              [=](Source& source, const Grip& grip) {
                  source.angle = grip.snap.angle(degrees_of(grip.point - frame.origin), grip.shift);
              });
    return handles;
}

}  // namespace wavetank
