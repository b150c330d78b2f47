#pragma once

#include "scene/scene.hpp"
#include "sim/solver.hpp"

namespace wavetank {

/// Adds a poke to the wave, at rest. It does not reach through walls.
void apply_poke(Solver& solver, const Problem& problem, const Poke& poke);

}  // namespace wavetank
