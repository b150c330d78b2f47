#pragma once

#include "sim/grid/grid.hpp"

namespace wavetank {

/// Throws an InputError that says how much the grid would need, unless there is memory for `planes` more float32
/// values a cell. Linux grants more than it has and kills the process later, so ask before allocating.
void require_memory(const Grid& grid, int planes);

/// The same error, for an allocation that has failed.
[[noreturn]] void refuse_for_memory(const Grid& grid, int planes);

}  // namespace wavetank
