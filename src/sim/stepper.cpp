#include "sim/stepper.hpp"

#include "base/stopwatch.hpp"

namespace wavetank {

void Stepper::advance(Simulation& simulation, double until, double budget, std::int64_t last) {
    const Stopwatch total;
    while (!simulation.reached(until) && simulation.steps() < last) {
        const std::size_t cells = simulation.problem().grid.all().area();
        if (simulation.backend() != backend_ || cells != cells_) steps_per_second_ = 0;
        backend_ = simulation.backend();
        cells_ = cells;

        const double affordable = std::min(budget - total.seconds(), 1.0) * steps_per_second_;
        const auto granules = static_cast<std::int64_t>(std::max(affordable / granule_, 1.0));
        const std::int64_t before = simulation.steps();
        const Stopwatch slice;
        simulation.advance(std::min(granules * granule_, last - before), until);
        simulation.finish();
        steps_per_second_ = static_cast<double>(simulation.steps() - before) / std::max(slice.seconds(), 1e-7);
        // A short slice at the end would get much less done for its time than a full sweep does.
        if (total.seconds() + granule_ / steps_per_second_ > budget || total.seconds() > 0.8 * budget) break;
    }
}

}  // namespace wavetank
