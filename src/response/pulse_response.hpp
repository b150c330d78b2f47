#pragma once

#include <span>
#include <vector>

#include "response/experiment.hpp"
#include "response/gate.hpp"

namespace wavetank {

/// How much of a pulse passes through each screen, at each frequency.
struct PulseResponse {
    std::vector<std::vector<Gate::Power>> screens;  ///< of the pulse's Fourier transform
    double time = 0;
    double energy_left = 0;  ///< in the tank, over the most that there was
    bool settled = false;
};

struct PulseRun {
    std::span<const double> frequencies;
    double highest = 0;  ///< above which the pulse has nothing
    double length = 0;   ///< the time at which the sources have done
    double time = 0;     ///< if above 0, the run ends then
    /// What the powers will be compared with. Those that are less need to settle only to a small share of it.
    const PulseResponse* reference = nullptr;
};

/// Runs until the powers have settled and the pulse has left, or it is clear that it will not.
PulseResponse follow_pulse(Simulation& simulation, const PulseRun& run, const Runner& runner);

/// Whether the net power is more than what is left of equal flows in opposite directions.
inline bool passes(const Gate::Power& power) {
    return std::abs(power.net) > 1e-3 * power.gross;
}

}  // namespace wavetank
