#pragma once

#include "scene/scene.hpp"
#include "sim/solver.hpp"

namespace wavetank {

/// Adds a poke to the wave, at rest. It does not reach through walls.
/// Returns the energy that it would give to still water.
double apply_poke(Solver& solver, const Problem& problem, const Poke& poke);

/// Adds a displacement to a membrane on one cell less all round, and returns its energy.
double add_at_rest(Solver& solver, const Problem& problem, const Patch& around);

}  // namespace wavetank
