#pragma once

#include <cstdint>
#include <functional>

#include "sim/simulation.hpp"
#include "studio/checks.hpp"

// What the commands without a window share.
namespace wavetank {

/// Starts a scene, and warns on standard error if its grid is too coarse or a source or probe is in a wall.
std::unique_ptr<Simulation> start_simulation(const Scene& scene, SolverFactory factory);

/// As Simulation::advance, with the work finished, calling `between` several times a second.
void advance_in_slices(Simulation& simulation, std::int64_t steps, double until, const std::function<void()>& between);

}  // namespace wavetank
