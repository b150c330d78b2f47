#pragma once

#include <vector>

#include "render/pixels.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// Four bytes for each cube, bottom row first: the sRGB colour of the wall at its centre, and one more than the number
/// of that wall's Finish. All are 0 for a cube of water.
std::vector<unsigned char> wall_cubes(const Scene& scene, PixelSize counts);

/// A picture of `size` that is opaque where those cubes are walls, and clear elsewhere.
std::vector<unsigned char> wall_cube_cover(const Scene& scene, PixelSize counts, PixelSize size);

}  // namespace wavetank
