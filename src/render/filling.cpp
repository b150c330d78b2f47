#include "render/filling.hpp"

#include <algorithm>
#include <array>
#include <glm/glm.hpp>
#include <vector>

#include "render/proportions.hpp"
#include "render/sway.hpp"

namespace wavetank {
namespace {

/// The tangents t with dot(normal, t) <= offset.
struct HalfPlane {
    Vec2 normal;
    double offset;
};

/// Adds the sides of the tank's outline at height `z`, as they appear from one direction.
void add_sides(std::vector<HalfPlane>& sides, Bearing bearing, Vec2 tank_size, double z, double distance) {
    const Vec2 right = direction(radians(bearing.azimuth));
    const Vec2 tilt = direction(radians(bearing.elevation));
    const auto from_eye = [&](Vec2 corner) {
        const Vec2 point{corner.x * tank_size.x / 2, corner.y * tank_size.y / 2};
        const double ahead = point.y * right.x - point.x * right.y;
        return glm::dvec3(dot(point, right), ahead * tilt.y + z * tilt.x, distance + ahead * tilt.x - z * tilt.y);
    };
    const std::array corners{from_eye({-1, -1}), from_eye({1, -1}), from_eye({1, 1}), from_eye({-1, 1})};
    // The plane through the eye and a side, which is there even if a corner is behind the eye.
    for (std::size_t n = 0; n < corners.size(); ++n) {
        const glm::dvec3 inwards = glm::cross(corners.at(n), corners.at((n + 1) % corners.size()));
        sides.push_back({{-inwards.x, -inwards.y}, inwards.z});
    }
}

/// Where the near plane cuts off the surface at height `z`, under an eye that is low over the tank.
HalfPlane near_cut(Bearing bearing, double z, double distance) {
    const Vec2 tilt = direction(radians(bearing.elevation));
    return {{0, -tilt.x}, (distance * tilt.y - z) / (nearest_plane_share * distance) - tilt.y};
}

/// Enough of the directions that the eye will look from.
std::vector<Bearing> bearings_of(View view) {
    constexpr int turns = 72;
    constexpr int phases = 24;
    std::vector<Bearing> bearings;
    if (view.turntable != 0) {
        const double nod = nod_of(view);
        for (int n = 0; n < turns; ++n) {
            bearings.push_back({360.0 * n / turns, view.elevation - nod});
            if (nod > 0) bearings.push_back({360.0 * n / turns, view.elevation + nod});
        }
        return bearings;
    }
    for (int n = 0; n < (view.sway > 0 ? phases : 1); ++n) {
        view.sway_phase = 1.0 * n / phases;
        bearings.push_back(bearing_of(view));
    }
    return bearings;
}

}  // namespace

Lens filling_lens(const View& view, Vec2 tank_size, Vec2 picture_size, double distance) {
    // A trough lowers the far edge, and a crest raises the near one. In a narrow tank, seen from low down or near by,
    // allowing for all of that would leave nothing.
    const double highest = Proportions::limit * Proportions(view).wave * std::max(tank_size.x, tank_size.y);
    const double across = std::min(0.3 * std::min(tank_size.x, tank_size.y), distance / 2);
    const double crest = std::min(highest, across * std::sin(radians(view.elevation)));
    std::vector<HalfPlane> sides;
    for (const Bearing bearing : bearings_of(view)) {
        for (const double z : {-crest, crest}) add_sides(sides, bearing, tank_size, z, distance);
        sides.push_back(near_cut(bearing, crest, distance));
    }
    double tangent_per_pixel = infinity;
    for (const auto& [normal, offset] : sides) {
        const double reach = (std::abs(normal.x) * picture_size.x + std::abs(normal.y) * picture_size.y) / 2;
        tangent_per_pixel = std::min(tangent_per_pixel, offset / reach);
    }
    constexpr double spare = 0.99;  // for the directions between those that were tried
    return {.focal_length = 1 / (spare * tangent_per_pixel)};
}

}  // namespace wavetank
