#pragma once

#include <string>
#include <vector>

#include "base/vec2.hpp"

namespace wavetank {

// A prediction is a formula over the scene's own settings, and is empty where there is none.

struct Probe {
    std::string name;
    Vec2 position;
    std::string predicted_displacement;
    std::vector<std::string> predicted_frequencies;

    bool operator==(const Probe&) const = default;
};

/// A line along which the field is plotted.
struct Screen {
    std::string name;
    Vec2 from;
    Vec2 to;
    std::string predicted_displacement;
    std::string predicted_intensity;
    bool fit_height = false;
    std::vector<std::string> predicted_peaks;

    bool operator==(const Screen&) const = default;
};

}  // namespace wavetank
