#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "base/vec2.hpp"

namespace wavetank {

/// A byte for each pixel, bottom row first. Pixel (x, y) spans x to x + 1, and those at the border extend outwards.
struct PixelMap {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> levels;

    PixelMap() = default;
    PixelMap(int columns, int rows) : width(columns), height(rows), levels(static_cast<std::size_t>(columns) * rows) {}

    [[nodiscard]] int at(int x, int y) const {
        return levels[static_cast<std::size_t>(std::clamp(y, 0, height - 1)) * width + std::clamp(x, 0, width - 1)];
    }
    [[nodiscard]] int at(Vec2 point) const {
        return at(static_cast<int>(std::clamp<double>(point.x, 0, width)),
                  static_cast<int>(std::clamp<double>(point.y, 0, height)));
    }
    void put(int x, int y, int level) {
        levels[static_cast<std::size_t>(y) * width + x] = static_cast<std::uint8_t>(level);
    }
};

/// Where a map says how much of each pixel is covered, a pixel is inside from this level up.
inline constexpr int half_covered = 128;

}  // namespace wavetank
