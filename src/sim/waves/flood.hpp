#pragma once

#include <vector>

#include "sim/waves/wave.hpp"

namespace wavetank {

/// Continues a wave into the walls of `problem`, for `rings` cells.
void flood_walls(Wave& wave, const Problem& problem, int rings);

/// Fills the cells that a wall has left, or passed over, from the water that they are now linked to, and returns them
/// in order. Beside a free wall u need not be near 0, so a cell that came out holding 0 would start a ripple as high as
/// the water stands. One that kept its value as a thin wall passed would let the wave through.
std::vector<Place> flood_wake(Wave& wave, const Problem& before, const Problem& after);

}  // namespace wavetank
