#include "app/offline.hpp"

#include <fmt/core.h>

#include "base/stopwatch.hpp"
#include "sim/accuracy.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

std::unique_ptr<Simulation> start_simulation(const Scene& scene, SolverFactory factory) {
    auto simulation = std::make_unique<Simulation>(scene, std::move(factory));
    if (const auto coarse = find_coarse_wave(scene, simulation->problem(), scene.changes)) {
        fmt::print(stderr, "wavetank: warning: {}\n", coarse->message());
    }
    if (const auto message = find_walled_in(scene, simulation->problem()))
        fmt::print(stderr, "wavetank: warning: {}\n", *message);
    return simulation;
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

void advance_in_slices(Simulation& simulation, std::int64_t steps, double until, const std::function<void()>& between) {
    constexpr double slice_seconds = 0.1;
    // Whole multiples of this let the solvers take their deepest sweeps.
    constexpr std::int64_t least_slice = 32;
    for (std::int64_t slice = least_slice; steps > 0 && !simulation.reached(until);) {
        between();
        const Stopwatch watch;
        const std::int64_t taken = std::min(slice, steps);
        simulation.advance(taken, until);
        simulation.solver().finish();
        steps -= taken;
        slice = watch.seconds() < slice_seconds ? 2 * slice : std::max(least_slice, slice / 2);
    }
}

}  // namespace wavetank
