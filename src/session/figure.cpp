#include "session/figure.hpp"

#include <utility>

#include "scene/geometry/outline.hpp"
#include "scene/lettering.hpp"
#include "scene/row.hpp"
#include "scene/schema/schema.hpp"
#include "session/snap.hpp"
#include "sim/sources/signal.hpp"

namespace wavetank {
namespace {

constexpr int curve_pieces = 48;

double distance_to_segment(Vec2 point, Vec2 from, Vec2 to) {
    const Vec2 along = to - from;
    const double share = along == Vec2{} ? 0 : std::clamp(dot(point - from, along) / dot(along, along), 0.0, 1.0);
    return length(point - from - along * share);
}

Path curve_of(const Object& object) {
    Path path;
    for (int n = 0; n <= curve_pieces; ++n) {
        const double across = static_cast<double>(n) / curve_pieces - 0.5;
        const double y = across * object.aperture;
        const Vec2 point = object.shape == Shape::arc ? direction(radians(object.sweep) * across) * object.radius
                                                      : Vec2{y * y / (4 * object.focal_length), y};
        path.push_back(object.center + rotated(point, direction(radians(object.angle))));
    }
    return path;
}

Figure figure_of_one(const Object& object, const Tank& tank) {
    if (object.shape == Shape::line) return {{object.points}, object.thickness};
    if (object.shape == Shape::arc || object.shape == Shape::parabola) return {{curve_of(object)}, object.thickness};
    Object solid = object;
    solid.outline = false;
    // A figure is only looked at and pointed at, so a coarse one will do.
    const double cell = object.shape == Shape::slits ? tank.cell() : tank.size.x / 50;
    if (object.shape != Shape::slits) solid.material = Material::medium;
    Figure figure{outline(solid, cell), object.outline ? object.thickness : 0, !object.outline, object.invert};
    for (Path& path : figure.paths) path.push_back(path.front());
    return figure;
}

Figure figure_of_one(const Source& source, const Tank& tank) {
    if (source.has_outline()) return figure_of_one(outline_object(source), tank);
    if (source.is_row()) return {{{place_in_row(source, 0), place_in_row(source, source.count - 1)}}};
    if (!source.is_hull()) return {{anchors_of(source)}};
    constexpr std::array<Vec2, 10> deck{{{0.5, 0},
                                         {0.35, 0.27},
                                         {0.15, 0.45},
                                         {-0.1, 0.5},
                                         {-0.5, 0.4},
                                         {-0.5, -0.4},
                                         {-0.1, -0.5},
                                         {0.15, -0.45},
                                         {0.35, -0.27},
                                         {0.5, 0}}};
    Path path;
    for (const Vec2 point : deck) {
        const Vec2 local{point.x * source.size.x, point.y * source.size.y};
        path.push_back(source.position + rotated(local, direction(radians(source.angle))));
    }
    return {.paths = {path}, .filled = true};
}

Path circle_path(Vec2 center, double radius) {
    Path path;
    for (int n = 0; n <= curve_pieces; ++n) path.push_back(center + direction(2 * pi * n / curve_pieces) * radius);
    return path;
}

Figure figure_of_one(const Float& floater, const Tank& tank) {
    return {.paths = {circle_path(floater.position, floater.length_in(tank.size) / 2)}, .filled = true};
}

Figure figure_of_one(const Probe& probe, const Tank& /*tank*/) {
    return {{probe.shape == ProbeShape::ring ? circle_path(probe.center, probe.radius) : anchors_of(probe)}};
}

std::vector<Vec2*> anchors_in(Object& object) {
    if (object.shape == Shape::slits) return {&object.from, &object.to};
    if (object.shape != Shape::polygon && object.shape != Shape::line) return {&object.center};
    std::vector<Vec2*> anchors;
    anchors.reserve(object.points.size());
    for (Vec2& point : object.points) anchors.push_back(&point);
    return anchors;
}

std::vector<Vec2*> anchors_in(Source& source) {
    if (source.shape == SourceShape::line) return {&source.from, &source.to};
    return {&source.position};
}

std::vector<Vec2*> anchors_in(Probe& probe) {
    if (probe.shape == ProbeShape::line) return {&probe.from, &probe.to};
    return {probe.shape == ProbeShape::ring ? &probe.center : &probe.position};
}

std::vector<Vec2*> anchors_in(Float& floater) {
    return {&floater.position};
}

std::vector<Vec2*> anchors_in(Screen& screen) {
    return {&screen.from, &screen.to};
}

std::vector<Vec2*> anchors_in(Note& note) {
    if (note.shape == NoteShape::label || note.shape == NoteShape::paths) return {&note.position};
    if (note.shape == NoteShape::protractor) return {&note.from, &note.center, &note.to};
    return {&note.from, &note.to};
}

template <class T>
Figure figure_of_one(const T& item, const Tank& /*tank*/) {
    return {{anchors_of(item)}};
}

/// A label is hit anywhere on its text, whose width is only estimated here.
bool hits_label(const Note& note, Vec2 point, double reach) {
    if (note.shape != NoteShape::label) return false;
    const double line = note.height > 0 ? note.height : 2.6 * reach;
    const auto lines = static_cast<double>(std::ranges::count(note.text, '\n') + 1);
    const Vec2 half{0.22 * line * static_cast<double>(note.text.size()) / lines + reach, line * lines / 2};
    return std::abs(point.x - note.position.x) <= half.x && std::abs(point.y - note.position.y) <= half.y;
}

double turned(double angle, double degrees) {
    return degrees == 0 ? angle : tidy(std::remainder(angle + degrees, 360));
}

void reshape(Object& object, const Placement& placement) {
    object.angle = turned(object.angle, placement.degrees);
    object.grading_angle = turned(object.grading_angle, placement.degrees);
    if (placement.scale == 1) return;
    for (double* size : {&object.radius, &object.radii.x, &object.radii.y, &object.size.x, &object.size.y,
                         &object.width, &object.spacing, &object.aperture, &object.focal_length, &object.height}) {
        *size = tidy(*size * placement.scale);
    }
    object.curvatures = {tidy(object.curvatures.x / placement.scale), tidy(object.curvatures.y / placement.scale)};
}

/// Text is hit between its letters too.
bool hits_text(Object text, const Tank& tank, Vec2 point) {
    if (text.shape != Shape::text) return false;
    point = text.center + rotated(point - text.center, direction(-radians(std::exchange(text.angle, 0))));
    const Box box = figure_of_one(text, tank).box();
    return point.x >= box.low.x && point.x <= box.high.x && point.y >= box.low.y && point.y <= box.high.y;
}

template <class T>
bool hits_item(const T& item, const Tank& tank, Vec2 point, double reach, double time) {
    if constexpr (std::is_same_v<T, Object>) {
        if (!may_touch(item, {point - Vec2{reach, reach}, point + Vec2{reach, reach}})) return false;
    }
    const Figure figure = figure_of_one(item, tank);
    bool hit = figure.distance(point) <= reach || figure.covers(point);
    if constexpr (std::is_same_v<T, Note>) hit = hit || hits_label(item, point, reach);
    if constexpr (std::is_same_v<T, Source>) {
        const Vec2 start = anchors_of(item).front();
        hit = hit || figure.distance(point - (moved(item, start, time) - start)) <= reach;
        hit = hit || (item.has_outline() && hits_text(outline_object(item), tank, point));
    }
    if constexpr (std::is_same_v<T, Object>) {
        hit = hit || (item.shape == Shape::slits && distance_to_segment(point, item.from, item.to) <= reach);
        hit = hit || (item.shape == Shape::text && hits_text(item, tank, point));
    }
    return hit;
}

void reshape(Source& source, const Placement& placement) {
    if (source.has_outline()) {
        Object shape = outline_object(source);
        reshape(shape, placement);
        source = with_outline(source, shape);
    }
    if (source.is_hull() || source.is_row()) source.angle = turned(source.angle, placement.degrees);
    if (source.is_row()) source.spacing = tidy(source.spacing * placement.scale);
}

}  // namespace

double Figure::distance(Vec2 point) const {
    double least = infinity;
    for (const Path& path : paths) {
        for (std::size_t n = 0; n < path.size(); ++n) {
            least = std::min(least, distance_to_segment(point, path[n > 0 ? n - 1 : 0], path[n]));
        }
    }
    return least - thickness / 2;
}

bool Figure::covers(Vec2 point) const {
    if (!filled) return distance(point) <= 0;
    int winding = 0;
    for (const Path& path : paths) {
        for (std::size_t n = 1; n < path.size(); ++n) {
            const Vec2 from = path[n - 1] - point;
            const Vec2 to = path[n] - point;
            if ((from.y > 0) != (to.y > 0) && (cross(from, to) > 0) == (to.y > 0)) winding += to.y > 0 ? 1 : -1;
        }
    }
    return (winding != 0) != inverted;
}

Box Figure::box() const {
    return bounds(paths);
}

Figure figure_of(const Item& item, const Tank& tank) {
    return std::visit([&](const auto& one) { return figure_of_one(one, tank); }, item);
}

Box box_of(std::span<const Item> items, const Tank& tank) {
    Box box;
    for (const Item& item : items) {
        const Box part = figure_of(item, tank).box();
        if (part.empty()) continue;
        box.include(part.low);
        box.include(part.high);
    }
    return box;
}

bool may_touch(const Object& object, Box box) {
    double radius = infinity;
    if (object.shape == Shape::circle) radius = object.radius;
    if (object.shape == Shape::ellipse) radius = std::max(object.radii.x, object.radii.y);
    if (object.shape == Shape::rectangle) radius = length(object.size) / 2;
    const Vec2 nearest{std::clamp(object.center.x, box.low.x, box.high.x),
                       std::clamp(object.center.y, box.low.y, box.high.y)};
    return object.invert || length(nearest - object.center) <= radius + (object.outline ? object.thickness : 0);
}

std::vector<Vec2> anchors_of(Item item) {
    std::vector<Vec2> points;
    for (const Vec2* anchor : std::visit([](auto& one) { return anchors_in(one); }, item)) points.push_back(*anchor);
    return points;
}

std::optional<ItemId> item_at(const Scene& scene, Vec2 point, double reach, double time) {
    std::optional<ItemId> found;
    const auto look = [&]<class T>(const std::vector<T>& list) {
        for (std::size_t n = list.size(); n-- > 0 && !found;) {
            if (hits_item(list[n], scene.tank, point, reach, time)) found = id_of(list[n]);
        }
    };
    look(scene.probes);
    look(scene.floats);
    look(scene.sources);
    look(scene.screens);
    look(scene.notes);
    look(scene.objects);
    return found;
}

Selection items_within(const Scene& scene, Box box) {
    Selection within;
    for_each_item_list([&](auto list) {
        for (const auto& item : scene.*list) {
            const Box part = figure_of_one(item, scene.tank).box();
            if (part.low.x >= box.low.x && part.low.y >= box.low.y && part.high.x <= box.high.x &&
                part.high.y <= box.high.y) {
                within.push_back(id_of(item));
            }
        }
    });
    return within;
}

Item placed(Item item, const Placement& placement, const Tank& tank) {
    const Vec2 turn = direction(radians(placement.degrees));
    const auto move = [&](Vec2& point) {
        point = placement.pivot + rotated(point - placement.pivot, turn) * placement.scale + placement.offset;
        point = tidy(point, tank);
    };
    const auto place = [&]<class T>(T& one) {
        for (Vec2* anchor : anchors_in(one)) move(*anchor);
        if constexpr (std::is_same_v<T, Object>) reshape(one, placement);
        if constexpr (std::is_same_v<T, Source>) {
            move(one.center);
            if (placement.degrees != 0) one.velocity = rotated(one.velocity, turn);
            reshape(one, placement);
        }
        if constexpr (std::is_same_v<T, Probe>) one.radius = tidy(one.radius * placement.scale);
        if constexpr (std::is_same_v<T, Float>) one.angle = turned(one.angle, placement.degrees);
        if constexpr (requires { one.travel; }) {
            if (placement.degrees != 0) one.travel = tidy(rotated(one.travel, turn), tank);
        }
        one = normalized(one);
    };
    std::visit(place, item);
    return item;
}

double room_round(Vec2 point, const Tank& tank) {
    const Vec2 beyond = tank.true_size() - point;
    return tidy(std::min({point.x, point.y, beyond.x, beyond.y}));
}

Vec2 confined_offset(std::span<const Item> items, Vec2 offset, const Tank& tank) {
    Box box;
    for (const Item& item : items) {
        if (!is_confined(item)) continue;
        const Source* source = std::get_if<Source>(&item);
        const bool whole = (source != nullptr && source->is_row()) || std::holds_alternative<Probe>(item);
        for (const Vec2 point : whole ? figure_of(item, tank).paths.front() : anchors_of(item)) box.include(point);
    }
    if (box.empty()) return offset;
    const Vec2 room = tank.true_size() - box.high;
    return {std::max(-box.low.x, std::min(offset.x, room.x)), std::max(-box.low.y, std::min(offset.y, room.y))};
}

}  // namespace wavetank
