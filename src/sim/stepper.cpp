#include "sim/stepper.hpp"

#include <fmt/format.h>

#include "base/stopwatch.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Little enough to pass for a part of the drawing that follows it.
constexpr double most_seconds_left = 0.002;
/// Drivers queue up to three frames.
constexpr int most_slices_left = 4;

}  // namespace

bool Stepper::may_leave(double steps) {
    if (slices_left_ > 0 && milestone_()) slices_left_ = 0;
    return steps <= most_seconds_left * steps_per_second_ && slices_left_ < most_slices_left;
}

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
        const std::int64_t count = std::min(granules * granule_, last - before);
        const double needed = std::ceil((until - simulation.time()) / simulation.problem().dt);
        const bool leaves = may_leave(std::min(needed, static_cast<double>(last - before)));
        if (!leaves) {
            simulation.finish();  // earlier work must not count as this slice's
            slices_left_ = 0;
        }
        const Stopwatch slice;
        simulation.advance(count, until);
        if (!leaves) {
            simulation.finish();
        } else if (slices_left_++ == 0) {
            milestone_ = simulation.milestone();
        }
        const double rate = static_cast<double>(simulation.steps() - before) / std::max(slice.seconds(), 1e-7);
        const bool timed = !leaves || (slices_left_ == 1 && milestone_());
        steps_per_second_ = timed ? rate : std::min(rate, steps_per_second_);
        // A short slice at the end would get much less done for its time than a full sweep does.
        if (total.seconds() + granule_ / steps_per_second_ > budget || total.seconds() > 0.8 * budget) break;
    }
}

void require_reachable(const Simulation& simulation, double time) {
    constexpr double most_steps = 1e12;
    const double dt = simulation.problem().dt;
    if (time / dt <= most_steps) return;
    throw InputError(
        fmt::format("reaching {:g} s takes {:.2g} steps of {:.3g} s, and the limit is {:g}; choose a time "
                    "that suits tank.speed and tank.size",
                    time, time / dt, dt, most_steps));
}

}  // namespace wavetank
