#pragma once

#include <vector>

#include "scene/geometry/outline.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// Where the walls of one colour and finish end up once all objects are painted and cut to the tank. The contours do
/// not cross, and have the wall on their left.
struct WallRegion {
    Color color;
    Finish finish = Finish::satin;
    std::vector<Contour> contours;
};

/// Follows the walls by marching squares, on a grid with `side` cells along the tank's longer side. The
/// regions are in the order of their finishes.
std::vector<WallRegion> trace_walls(const Scene& scene, int side);

}  // namespace wavetank
