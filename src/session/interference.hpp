#pragma once

#include <array>
#include <optional>
#include <vector>

#include "scene/scene.hpp"

// The geometry of interference, between sources or between slits.
namespace wavetank {

/// Where theory says that a pair of points, a row or slits leave open water calm. For two they are exact hyperbolas.
/// For more they hold far from the row, and so start a row's length away. Each runs outwards, and ends at the tank's
/// edge.
std::vector<std::vector<Vec2>> nodal_lines(const Scene& scene);
/// Whether the scene has such a pair, row or slits.
bool has_nodal_lines(const Scene& scene);

/// The ways to a point from the two slits or point sources that are nearest to it.
struct Paths {
    std::array<Vec2, 2> origins;  ///< the nearer first
    std::array<double, 2> metres{};
    std::optional<std::array<double, 2>> wavelengths;  ///< if the two have one frequency
};

/// Slits come first, if the point lies beyond them. Nothing unless there are two of a kind.
std::optional<Paths> paths_to(const Scene& scene, Vec2 point);

}  // namespace wavetank
