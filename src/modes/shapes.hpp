#pragma once

#include <span>

#include "modes/search.hpp"

namespace wavetank {

/// Any blend of oscillations with one frequency is another. This chooses those that a textbook draws: orthogonal, and
/// even or odd about the axes where the region is.
void untangle(std::span<Oscillation> partners, const Region& region);

/// Sets a mode's shape and antinode from the oscillation, at the phase at which it is largest.
void set_shape(Mode& mode, const Oscillation& wave, const Region& region, const Problem& problem);

}  // namespace wavetank
