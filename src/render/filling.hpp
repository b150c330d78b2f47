#pragma once

#include "base/vec2.hpp"
#include "scene/view.hpp"

namespace wavetank {

/// How a picture is cut from what an eye sees when it looks at the tank's centre.
struct Lens {
    double focal_length = 0;  ///< in pixels
    double shift = 0;         ///< the tangent of the angle by which the picture's middle lies above the line of sight
};

/// The widest lens that sees nothing but the surface from `distance` away, wherever the turntable and the sway take the
/// eye. The view's zoom and pan do not count.
Lens filling_lens(const View& view, Vec2 tank_size, Vec2 picture_size, double distance);

}  // namespace wavetank
