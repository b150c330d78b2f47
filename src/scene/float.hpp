#pragma once

#include <algorithm>
#include <string>

#include "base/vec2.hpp"

namespace wavetank {

enum class FloatShape { cork, duck };

/// Rides the surface, and does not disturb it.
struct Float {
    std::string name;
    FloatShape shape = FloatShape::cork;
    Vec2 position;
    double size = 0;
    double angle = 0;

    bool operator==(const Float&) const = default;
    /// Its length, in a tank of that size.
    [[nodiscard]] double length_in(Vec2 tank) const { return size > 0 ? size : std::max(tank.x, tank.y) / 25; }
};

}  // namespace wavetank
