#pragma once

#include "sim/solver.hpp"

namespace wavetank {

/// Slows the surface where an edit has left the water shallower. Waves there swing more slowly, so at its old velocity
/// it would rise to many times their height. The solver holds the surface of `after`, whose grid may differ.
/// If it does not, `old_velocity` is the u − p that the surface had, and what walls have added to that is slowed too.
void slow_over_shallows(Solver& solver, const Problem& before, const Problem& after, Rect rect,
                        const Patch* old_velocity);

}  // namespace wavetank
