#pragma once

#include <span>
#include <string>

#include "scene/scene.hpp"

namespace wavetank {

struct RewindResult {
    std::string scene;
    std::size_t bytes = 0;  ///< the most that the past took
    double reach = 0;       ///< in seconds of viewing
    double cost = 0;        ///< the computing that keeping the past adds, as a share of that without it
    double median_seek = 0;
    double longest_seek = 0;
    double step_back = 0;  ///< the mean of many in a row
};

/// Plays a scene for that many seconds of viewing, with a poke in each, and then seeks all over its past.
RewindResult measure_rewind(const std::string& name, const Scene& scene, int seconds);

std::string rewind_heading();
std::string to_row(const RewindResult& result);
std::string to_json(std::span<const RewindResult> results);

}  // namespace wavetank
