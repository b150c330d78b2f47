#pragma once

#include <vector>

#include "render/pixels.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// Four numbers for each texel of a grid over the tank, bottom row first: the distance to the nearest edge of a wall,
/// in longer sides of the tank and negative inside it, and that wall's colour in sRGB.
std::vector<float> wall_distances(const Scene& scene, PixelSize size);

}  // namespace wavetank
