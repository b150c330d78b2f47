#pragma once

#include "sim/solver.hpp"

// What a live edit of water does in the absorbing layers, on the cells of `rect`.
namespace wavetank {

/// A level that the bed cuts off passes less of the flow that the PML's filters remember.
void thin_pml_memory(Solver& solver, const Problem& before, const Problem& after, Rect rect);

/// The filters hold energy that no allowance sees, and shaking a wall between them can pump it up. So this takes a
/// share off the wave in a layer's depths, in proportion to how much the layer has changed. That fades out over
/// `margin` cells at the ends of `rect`.
void calm_pml(Solver& solver, const Problem& before, const Problem& after, Rect rect, int margin);

}  // namespace wavetank
