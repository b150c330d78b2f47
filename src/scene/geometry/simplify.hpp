#pragma once

#include <cstddef>
#include <limits>
#include <span>
#include <vector>

#include "base/vec2.hpp"

namespace wavetank {

/// The path with as few points as keep it within `tolerance`, by Douglas-Peucker. Its ends stay. Working in stretches
/// of `stretch` points keeps a long jagged path from taking quadratic time.
std::vector<Vec2> simplified(std::span<const Vec2> points, double tolerance,
                             std::size_t stretch = std::numeric_limits<std::size_t>::max());

}  // namespace wavetank
