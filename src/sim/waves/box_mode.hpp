#pragma once

#include "scene/scene.hpp"
#include "sim/solver.hpp"

namespace wavetank {

/// Adds the standing waves that a box starts with to u.
void add_box_mode(Solver& solver, const Problem& problem, const Object& box);

}  // namespace wavetank
