#pragma once

#include <span>
#include <string>
#include <vector>

#include "gui/panels/part.hpp"

namespace wavetank {

/// The names of the sources that can be fired.
std::vector<std::string> burst_sources(const Scene& scene);

/// A button that fires them all, and one for each if there are a few. Nothing if there is none.
void fire_row(Sheet& sheet);

/// A button that has the arrays among these probes play back what they have heard. Nothing if there is none.
void play_back_row(Sheet& sheet, std::span<const Probe> probes);

}  // namespace wavetank
