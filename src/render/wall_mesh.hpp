#pragma once

#include <glm/vec3.hpp>
#include <span>
#include <vector>

#include "render/wall_contours.hpp"

namespace wavetank {

struct WallVertex {
    glm::vec3 position;  ///< x and y in longer sides of the tank; z is 1 at the top and 0 at the base
    glm::vec3 normal;
    glm::vec3 color;  ///< sRGB
};

/// The walls as upright prisms without bottoms, in counter-clockwise triangles.
std::vector<WallVertex> wall_triangles(std::span<const WallRegion> regions, Vec2 tank_size);

}  // namespace wavetank
