#pragma once

#include <span>
#include <vector>

#include "sim/simulation.hpp"

namespace wavetank {

/// For each point, whether it lies inside a wall, or in a tank of water on land.
std::vector<bool> are_buried(const Simulation& simulation, std::span<const Vec2> points);

}  // namespace wavetank
