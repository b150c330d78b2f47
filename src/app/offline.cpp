#include "app/offline.hpp"

#include "base/stopwatch.hpp"
#include "base/tell.hpp"

namespace wavetank {

std::unique_ptr<Simulation> start_simulation(const Scene& scene, SolverFactory factory) {
    auto simulation = std::make_unique<Simulation>(scene, std::move(factory));
    for (const std::string& warning : scene_warnings(scene, simulation->problem())) print_warning(warning);
    return simulation;
}

void advance_in_slices(Simulation& simulation, std::int64_t steps, double until, const std::function<void()>& between) {
    constexpr double longest_slice = 0.1;
    // Whole multiples of this let the solvers take their deepest sweeps.
    constexpr std::int64_t least_slice = 32;
    for (std::int64_t slice = least_slice; steps > 0 && !simulation.reached(until);) {
        between();
        const Stopwatch watch;
        const std::int64_t taken = std::min(slice, steps);
        simulation.advance(taken, until);
        simulation.solver().finish();
        steps -= taken;
        slice = watch.seconds() < longest_slice ? 2 * slice : std::max(least_slice, slice / 2);
    }
}

}  // namespace wavetank
