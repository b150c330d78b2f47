#pragma once

#include <cstddef>

#include "sim/simulation.hpp"

namespace wavetank {

/// Advances a simulation in slices of wall time, learning as it goes how many steps fit.
class Stepper {
public:
    /// Steps towards the time `until`, for about `budget` seconds. Takes at least one step if any
    /// is needed, and waits for the solver to finish.
    void advance(Simulation& simulation, double until, double budget);

private:
    const Solver* solver_ = nullptr;  ///< what the estimate is for; never followed
    std::size_t cells_ = 0;
    double steps_per_second_ = 0;
};

}  // namespace wavetank
