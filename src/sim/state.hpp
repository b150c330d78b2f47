#pragma once

#include <memory>

#include "scene/scene.hpp"
#include "sim/solver.hpp"

// Putting a wave into a solver, and carrying it through an edit.
namespace wavetank {

/// Sets the scene's [initial] fields, and the modes of its boxes, in a new solver.
void set_initial_state(Solver& solver, const Problem& problem, const Scene& scene);

/// Loads `after`, which has the same cells, keeping the displacement and the velocity. `pace` is how much further
/// a wave in open water now travels in one step.
void load_keeping_wave(Solver& solver, const Problem& before, const std::shared_ptr<const Problem>& after, double pace);

/// The same for objects that have travelled, which may add energy.
void load_moved(Solver& solver, const Problem& before, const std::shared_ptr<const Problem>& after);

/// Interpolates the wave in `source` onto the different grid of the new solver `target`.
void transfer_wave(Solver& source, const Problem& before, Solver& target, const Problem& after, double pace);

/// Copies everything that the next step depends on into a new solver of the same problem.
void copy_state(Solver& source, Solver& target, const Problem& problem);

}  // namespace wavetank
