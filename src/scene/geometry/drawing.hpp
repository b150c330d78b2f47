#pragma once

#include "scene/geometry/pixel_map.hpp"

namespace wavetank {

struct Image;

/// A picture read as a drawing: dark is wall, blue is a slower medium, and the rest is open water.
struct Drawing {
    PixelMap walls;     ///< how much of each pixel is covered
    PixelMap media;     ///< the same; empty if nothing is blue
    PixelMap paleness;  ///< of the media and the pixels round them: the index is 2 - paleness / 255
};

Drawing read_drawing(const Image& image);

}  // namespace wavetank
