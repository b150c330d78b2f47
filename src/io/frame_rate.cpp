#include "io/frame_rate.hpp"

#include <fmt/format.h>

#include <cmath>

namespace wavetank {

std::optional<double> exact_frame_rate(double typed) {
    if (typed == std::round(typed)) return typed;
    for (const double whole : {24, 30, 48, 60, 120}) {
        // Some editors write 23.976 as 23.98.
        if (const double rate = whole * 1000 / 1001; std::abs(typed - rate) < 0.005) return rate;
    }
    return std::nullopt;
}

std::string frame_rate_text(double rate) {
    return rate == std::round(rate) ? fmt::format("{:.0f}", rate) : fmt::format("{:.0f}/1001", rate * 1001);
}

}  // namespace wavetank
