#pragma once

#include <vector>

#include "scene/geometry/outline.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// Where one kind of wall ends up once all objects are painted and cut to the tank. The contours do not cross, and
/// have the wall on their left.
struct WallRegion {
    Material material = Material::fixed;
    std::vector<Contour> contours;
};

/// Follows the walls by marching squares, on a grid with `side` cells along the tank's longer side.
std::vector<WallRegion> trace_walls(const Scene& scene, int side);

}  // namespace wavetank
