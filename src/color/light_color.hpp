#pragma once

#include <glm/vec3.hpp>

namespace wavetank {

/// In metres, in a vacuum.
inline constexpr double shortest_visible = 380e-9;
inline constexpr double longest_visible = 780e-9;

/// The nearest that a screen comes to light of that wavelength, as linear sRGB whose largest part is 1. Infrared is
/// a pale red, and ultraviolet a pale violet.
glm::dvec3 light_color(double wavelength);

}  // namespace wavetank
