// The measurements that make runs of their own. The rest of a RippleTank is in ripple_tank.cpp.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "api/tank_state.hpp"
#include "base/stopwatch.hpp"
#include "modes/mode_check.hpp"
#include "response/far_field.hpp"
#include "response/refinement.hpp"
#include "response/steady_wave.hpp"
#include "response/transmission.hpp"
#include "sim/grid/shore.hpp"
#include "solvers/cpu/cpu_solver.hpp"

namespace wavetank {
namespace {

constexpr double coarse_share = 1.0 / 9;

Runner runner_for(int threads, std::function<void(double)> report) {
    Runner runner{cpu_solver_factory(threads)};
    if (!report) return runner;
    runner.progress = [report = std::move(report), since = Stopwatch()](double share) mutable {
        if (since.seconds() < report_seconds) return;
        report(share);
        since.lap();
    };
    return runner;
}

/// The result of `measure`, and with `refine` that on the finer grid too. The scene is a copy, since a report of
/// progress may edit the tank.
template <class Measure>
auto on_both_grids(Scene scene, const Runner& runner, bool refine, const Measure& measure) {
    const std::optional<Scene> finer = refine ? std::optional(refined(scene)) : std::nullopt;
    auto coarse = measure(std::as_const(scene), runner.part(0, refine ? coarse_share : 1));
    std::optional<decltype(coarse)> fine;
    if (finer) fine = measure(*finer, runner.part(coarse_share, 1));
    return std::pair(std::move(coarse), std::move(fine));
}

double frequency_for(const Scene& scene, std::optional<double> frequency) {
    if (!frequency) return usual_frequency(scene);
    if (!std::isfinite(*frequency) || *frequency <= 0)
        throw InputError(fmt::format("the frequency must be a number above 0, not {}", *frequency));
    return *frequency;
}

std::vector<std::string> screen_names(const Scene& scene) {
    std::vector<std::string> names(scene.screens.size());
    std::ranges::transform(scene.screens, names.begin(), &Screen::name);
    return names;
}

}  // namespace

results::Phasors RippleTank::phasors(std::optional<double> frequency) const {
    const Scene scene = state_->simulation.scene();
    SteadyWave wave = steady_wave(scene, frequency_for(scene, frequency), runner_for(state_->threads, state_->report));
    const Rect tank = wave.problem->grid.tank();
    return {wave.frequency, tank.width(), tank.height(), std::move(wave.phasors), std::move(wave.warnings)};
}

results::Power RippleTank::power(std::optional<double> frequency, bool refine) const {
    const Scene& now = state_->simulation.scene();
    if (now.screens.empty()) throw InputError("power is measured through screens, and the scene has no [[screen]]");
    results::Power result{.frequency = frequency_for(now, frequency),
                          .screens = screen_names(now),
                          .unit = std::string(power_unit(now.tank.wave))};
    const auto measure = [&](const Scene& scene, const Runner& runner) {
        return steady_wave(scene, result.frequency, runner);
    };
    auto [wave, fine] = on_both_grids(now, runner_for(state_->threads, state_->report), refine, measure);
    if (fine) result.change = scaled_change(wave.power, fine->power);
    result.values = std::move(wave.power);
    result.warnings = std::move(wave.warnings);
    return result;
}

results::FarField RippleTank::far_field(std::optional<double> frequency, bool refine) const {
    const Scene& now = state_->simulation.scene();
    const auto measure = [at = frequency_for(now, frequency)](const Scene& scene, const Runner& runner) {
        return wavetank::far_field(scene, at, runner);
    };
    auto [found, fine] = on_both_grids(now, runner_for(state_->threads, state_->report), refine, measure);
    std::optional<double> change;
    if (fine) change = scaled_change(found.amplitudes(), fine->amplitudes());
    return {found.frequency, std::move(found.angles),  std::move(found.values), found.scattered,
            change,          std::move(found.warnings)};
}

results::Spectrum RippleTank::spectrum(double low, double high, int points, double time, bool refine) const {
    const Scene& now = state_->simulation.scene();
    results::Spectrum result{.screens = screen_names(now)};
    const auto measure = [&](const Scene& scene, const Runner& runner) {
        return transmission(scene, {low, high, points, time}, runner);
    };
    auto [found, fine] = on_both_grids(now, runner_for(state_->threads, state_->report), refine, measure);
    for (std::size_t n = 0; fine && n < found.screens.size(); ++n)
        result.change = std::max(result.change.value_or(0), greatest_change(found.screens[n], fine->screens[n]));
    result.frequencies = std::move(found.frequencies);
    result.transmission = std::move(found.screens);
    result.time = found.time;
    result.warnings = std::move(found.warnings);
    return result;
}

results::Modes RippleTank::modes(int count, double target, bool outside, bool refine) const {
    const ModeRequest request{count, target, outside, state_->threads};
    const Scene scene = state_->simulation.scene();
    const Runner runner = runner_for(state_->threads, state_->report);
    const Modes found = find_modes(scene, request, runner.part(0, refine ? coarse_share : 1).progress);
    const Rect tank = found.problem->grid.tank();
    results::Modes result{.width = tank.width(), .height = tank.height(), .warnings = found.warnings};
    for (const Mode& mode : found.list) {
        result.frequencies.push_back(mode.frequency);
        result.q.push_back(mode.q.value_or(infinity));
        const Patch shape = without_walls(*found.problem, found.in_tank(mode));
        result.shapes.insert(result.shapes.end(), shape.values.begin(), shape.values.end());
    }
    if (refine)
        result.change =
            greatest_found(changes_on_finer_grid(scene, request, found, runner.part(coarse_share, 1).progress));
    return result;
}

}  // namespace wavetank
