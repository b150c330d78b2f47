#include "editor/stepper.hpp"

#include "base/stopwatch.hpp"

namespace wavetank {

void Stepper::advance(Simulation& simulation, std::int64_t steps, double until, double budget) {
    const Stopwatch total;
    while (steps > 0 && !simulation.reached(until)) {
        const std::size_t cells = simulation.problem().grid.all().area();
        if (&simulation.solver() != solver_ || cells != cells_) seconds_per_step_ = infinity;
        solver_ = &simulation.solver();
        cells_ = cells;

        const double affordable = std::clamp((budget - total.seconds()) / seconds_per_step_, 1.0, 1e6);
        const std::int64_t before = simulation.steps();
        const Stopwatch slice;
        simulation.advance(std::min(steps, static_cast<std::int64_t>(affordable)), until);
        simulation.solver().finish();
        const std::int64_t taken = simulation.steps() - before;
        steps -= taken;
        seconds_per_step_ = std::max(slice.seconds(), 1e-7) / static_cast<double>(taken);
        // A short slice at the end would get much less done for its time than a full sweep does.
        if (total.seconds() + seconds_per_step_ > budget || total.seconds() > 0.8 * budget) break;
    }
}

}  // namespace wavetank
