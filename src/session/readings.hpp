#pragma once

#include <optional>

#include "scene/scene.hpp"

// What rulers and protractors read.
namespace wavetank {

/// How many wavelengths of the reference source lie between two points, counting the shorter ones in a medium or
/// in shallows. Nothing if no source has a frequency, or the line crosses land, or a medium whose index is read from a
/// file.
std::optional<double> wavelengths_between(const Scene& scene, Vec2 from, Vec2 to);
/// The same for waves of any frequency.
std::optional<double> wavelengths_between(const Scene& scene, Vec2 from, Vec2 to, double frequency);

/// From the arm that ends at `from` to the other, in degrees from -180 to 180.
double angle_of(const Note& protractor);

}  // namespace wavetank
