#pragma once

#include <span>

#include "sim/sources/footprint.hpp"
#include "sim/sources/helm.hpp"

namespace wavetank {

/// Appends the taps by which a hull's pressure acts in one step, for a signal of 1. They add no momentum.
void add_hull_taps(std::vector<Tap>& taps, const Problem& problem, const HullPose& hull, std::uint32_t number);

/// Adds the hulls' pressures to P₀.
void add_hull_pressures(Patch& onto, const Grid& grid, std::span<const HullPose> hulls);

}  // namespace wavetank
