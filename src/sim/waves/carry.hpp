#pragma once

#include <memory>

#include "sim/waves/wave.hpp"

namespace wavetank {

/// What an edit did to the wave's energy.
struct Work {
    double gain = 0;        ///< a loss in a PML does not count, since that energy was on its way out
    double pml_energy = 0;  ///< of the part of the PML that the edit reached, afterwards
};

inline Work work_between(Energy before, Energy after) {
    return {after.tank - before.tank + std::max(after.pml - before.pml, 0.0), after.pml};
}

/// Loads `after`, which has the same cells, keeping the displacement and the velocity.
Work carry_wave(Solver& solver, const Problem& before, const std::shared_ptr<const Problem>& after);

/// Interpolates the wave in `source` onto the different grid of the new solver `target`. A PML whose length or ends
/// change can feed the wave if it is carried over again and again, so it is only if the grid has `rested` for long.
Work regrid_wave(Solver& source, const Problem& before, Solver& target, const Problem& after, bool rested);

}  // namespace wavetank
