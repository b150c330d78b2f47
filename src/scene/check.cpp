#include "scene/check.hpp"

#include <fmt/core.h>

#include "scene/formula.hpp"
#include "scene/spelling.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

std::optional<Fault> check_inside(std::string_view what, std::string_view key, Vec2 point, const Tank& tank) {
    const double slack = 1e-6 * tank.cell();
    const double height = std::max(tank.size.y, tank.true_size().y);
    if (point.x >= -slack && point.x <= tank.size.x + slack && point.y >= -slack && point.y <= height + slack) {
        return std::nullopt;
    }
    return Fault{key, fmt::format("{} is outside the tank: {} is [{:g}, {:g}], but x runs from 0 to {:g} and y from 0 "
                                  "to {:g}",
                                  what, key, point.x, point.y, tank.size.x, tank.size.y)};
}

std::string named(std::string_view kind, std::string_view name) {
    return fmt::format("{} \"{}\"", kind, shortened(name));
}

bool collinear(const std::vector<Vec2>& points) {
    const Vec2 first = points.front();
    const Vec2 axis = *std::ranges::max_element(points, {}, [&](Vec2 p) { return length(p - first); }) - first;
    return std::ranges::all_of(points,
                               [&](Vec2 p) { return std::abs(cross(axis, p - first)) <= 1e-14 * dot(axis, axis); });
}

std::optional<Fault> check_slits(const Object& slits) {
    const double span = length(slits.to - slits.from);
    if (span == 0) return Fault{"to", "from and to are the same point, so the slits have no barrier"};
    if (slits.count > 1 && slits.spacing <= slits.width) {
        return Fault{"spacing", fmt::format("spacing is from centre to centre, so it must be more than the width, {:g}",
                                            slits.width)};
    }
    const double needed = (slits.count - 1) * slits.spacing + slits.width;
    if (needed > span) {
        return Fault{"width", fmt::format("the slits' count, width and spacing need {:g} m, but the barrier is {:g} m "
                                          "long",
                                          needed, span)};
    }
    return std::nullopt;
}

}  // namespace

std::optional<Fault> check(const Tank& tank) {
    if (tank.rows() >= min_grid_side && tank.rows() <= max_grid_side) return std::nullopt;
    return Fault{"size",
                 fmt::format("size [{:g}, {:g}] at resolution {} makes a grid {} cells high, but a side has "
                             "from {} to {} cells",
                             tank.size.x, tank.size.y, tank.resolution, tank.rows(), min_grid_side, max_grid_side)};
}

std::optional<Fault> check(const Object& object, const Tank& /*tank*/) {
    const std::vector<Vec2>& points = object.points;
    if (object.shape == Shape::polygon) {
        if (points.size() < 3) return Fault{"points", "a polygon needs at least 3 points"};
        if (collinear(points)) return Fault{"points", "a polygon's points lie on one line, so it has no area"};
    }
    if (object.shape == Shape::line && std::ranges::adjacent_find(points, std::not_equal_to{}) == points.end()) {
        return Fault{"points", "a line needs at least 2 different points"};
    }
    if (object.shape == Shape::lens) {
        const double most = 2 / object.aperture;
        if (std::max(std::abs(object.curvatures.x), std::abs(object.curvatures.y)) > most * (1 + 1e-9)) {
            return Fault{"curvatures", fmt::format("curvatures must be from {:g} to {:g} for the faces to span an "
                                                   "aperture of {:g}",
                                                   -most, most, object.aperture)};
        }
    }
    return object.shape == Shape::slits ? check_slits(object) : std::nullopt;
}

std::optional<Fault> check(const Source& source, const Tank& tank) {
    if (source.stop <= source.start) {
        return Fault{"stop", fmt::format("stop must be later than start, which is {:g}", source.start)};
    }
    if (source.signal == Signal::formula) {
        try {
            const Formula checked(source.formula, Formula::Of::time);
        } catch (const InputError& error) {
            return Fault{"formula", fmt::format("bad formula \"{}\": {}", shortened(source.formula), error.what())};
        }
    }
    const std::string what = named("source", source.name);
    if (source.shape == SourceShape::point) return check_inside(what, "position", source.position, tank);
    if (source.from == source.to) return Fault{"to", "from and to are the same point, so the line has no length"};
    if (auto fault = check_inside(what, "from", source.from, tank)) return fault;
    return check_inside(what, "to", source.to, tank);
}

std::optional<Fault> check(const Probe& probe, const Tank& tank) {
    return check_inside(named("probe", probe.name), "position", probe.position, tank);
}

std::optional<Fault> check(const Poke& poke, const Tank& tank) {
    return check_inside("a poke", "position", poke.position, tank);
}

}  // namespace wavetank
