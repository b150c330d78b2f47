#pragma once

#include <cstdint>

#include "sim/simulation.hpp"

namespace wavetank {

/// Advances a simulation in slices of wall time, learning as it goes how many steps fit.
class Stepper {
public:
    /// Steps towards the time `until`, by at most `steps`, for about `budget` seconds. Takes at least one step if any
    /// is needed, and waits for the solver to finish.
    void advance(Simulation& simulation, std::int64_t steps, double until, double budget);

private:
    const Solver* solver_ = nullptr;  ///< what the estimate is for; never followed
    std::size_t cells_ = 0;
    double seconds_per_step_ = infinity;
};

}  // namespace wavetank
