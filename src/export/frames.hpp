#pragma once

#include "io/image.hpp"
#include "render/pixels.hpp"
#include "sim/grid/grid.hpp"

// Arithmetic on whole frames, whether pictures or height maps.
namespace wavetank {

/// The field from above with y up, stretched to `size`. A level v stands for range·(v − 32768)/32767.
Image height_map(const Patch& field, PixelSize size, double range);

/// Fades `frame` towards `other`, which has the same size.
void fade_towards(Image& frame, const Image& other, double share);

/// The mean difference between two frames of one size, as a share of the way from black to white.
double frame_distance(const Image& one, const Image& other);

}  // namespace wavetank
