#pragma once

#include "base/vec2.hpp"
#include "scene/view.hpp"

namespace wavetank {

/// The near plane comes no closer to the eye than this share of its distance from the point that is looked at.
inline constexpr double nearest_plane_share = 0.05;

/// How a picture is cut from what an eye sees when it looks at the tank's centre.
struct Lens {
    double focal_length = 0;  ///< in pixels
    double shift = 0;         ///< the tangent of the angle by which the picture's middle lies above the line of sight
};

/// The widest lens that is centred on the tank and sees nothing but its surface from `distance` away, wherever the
/// turntable and the sway take the eye. The view's zoom and pan do not count.
Lens filling_lens(const View& view, Vec2 tank_size, Vec2 picture_size, double distance);

}  // namespace wavetank
