#pragma once

#include <optional>

#include "base/vec2.hpp"

namespace wavetank {

/// What a map's file does not say about its own numbers.
struct MapOptions {
    std::optional<Vec2> range;      ///< the values of black and of white, in a picture
    std::optional<double> no_data;  ///< the number that marks a place without a value
    bool empty_is_no_data = false;
    double scale = 1;
    bool heights = false;           ///< the numbers count upwards, and depths are their negatives
    std::optional<bool> top_first;  ///< whether the first row is the top of the tank; by default as the format has it
    int skip_lines = 0;
    std::optional<Vec2> columns;  ///< the first and the last that hold values, from 1

    bool operator==(const MapOptions&) const = default;
};

}  // namespace wavetank
