#pragma once

#include <optional>

#include "scene/scene.hpp"

// What is checked before a long run.
namespace wavetank {

/// The time that waves take to cross the tank, if the default poster time is out of reach, as it is for radio or light.
std::optional<double> quicker_poster_time(const Scene& scene);

}  // namespace wavetank
