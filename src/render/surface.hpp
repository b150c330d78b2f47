#pragma once

#include "gl/objects.hpp"
#include "render/colormap.hpp"

namespace wavetank {

/// The wave to draw. What is shown is (u - level) / range.
struct Surface {
    /// u as R32F with linear filtering, of any size: it spans exactly the tank, row 0 at the bottom, 0 inside walls.
    /// For a cyclic scale it is RG32F, and holds A cos(phase) and A sin(phase). Colours fade as A falls below the
    /// range.
    const gl::Texture& field;
    double level = 0;
    double range = 1;  ///< above 0
    ColorScale scale = ColorScale::diverging;
};

}  // namespace wavetank
