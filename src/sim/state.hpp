#pragma once

#include "scene/scene.hpp"
#include "sim/solver.hpp"

namespace wavetank {

/// Sets the scene's [initial] fields, and the modes of its boxes, in a new solver.
void set_initial_state(Solver& solver, const Problem& problem, const Scene& scene);

/// Copies everything that the next step depends on into a new solver of the same problem.
void copy_state(Solver& source, Solver& target, const Problem& problem);

}  // namespace wavetank
