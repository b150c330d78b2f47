#pragma once

#include <cstddef>

#include "sim/simulation.hpp"

namespace wavetank {

/// Advances a simulation in slices of wall time, learning as it goes how many steps fit.
class Stepper {
public:
    Stepper() = default;
    /// Takes steps in whole multiples of `granule`, even where that overruns the budget.
    explicit Stepper(int granule) : granule_(granule) {}

    /// Steps towards the time `until` or the step `last`, for about `budget` seconds. Takes at least one step if any
    /// is needed. Waits for a device, so as to time it, unless it has little to do and has been keeping up.
    void advance(Simulation& simulation, double until, double budget, std::int64_t last = Simulation::unlimited);

private:
    [[nodiscard]] bool may_leave(double steps);

    int granule_ = 1;
    std::string_view backend_;  ///< with cells_, what the estimate is for
    std::size_t cells_ = 0;
    double steps_per_second_ = 0;
    Milestone milestone_;  ///< after the oldest slice that has not been seen to end
    int slices_left_ = 0;  ///< to the device since then, that one included
};

/// Throws an InputError if reaching `time` would take more steps than any machine gets through.
void require_reachable(const Simulation& simulation, double time);

}  // namespace wavetank
