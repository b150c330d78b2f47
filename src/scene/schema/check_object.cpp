#include <fmt/format.h>

#include "scene/lettering.hpp"
#include "scene/schema/check.hpp"

namespace wavetank {
namespace {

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

std::optional<Fault> check(const Object& object, const Tank& /*tank*/) {
    if (object.moves() && 2 * object.pause >= object.period) {
        return Fault{"pause", fmt::format("pause must be under half of the period, which is {:g}", object.period)};
    }
    if (object.shape == Shape::picture && object.file.empty())
        return Fault{"file", "a picture needs the name of a file"};
    if (object.shape == Shape::text) return check_lettering(object);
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

}  // namespace wavetank
