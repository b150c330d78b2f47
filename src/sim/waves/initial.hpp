#pragma once

#include "scene/scene.hpp"
#include "sim/solver.hpp"

namespace wavetank {

/// Sets the scene's [initial] fields, and the modes of its boxes, in a new solver.
void set_initial_state(Solver& solver, const Problem& problem, const Scene& scene);

}  // namespace wavetank
