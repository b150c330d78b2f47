#include "response/steady_wave.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "response/experiment.hpp"
#include "response/gate.hpp"
#include "scene/reference.hpp"
#include "scene/units.hpp"
#include "sim/faintness.hpp"
#include "sim/memory.hpp"
#include "sim/sources/coupling.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

using Phasors = std::vector<std::complex<float>>;

/// Lets a frequency be typed as the panel shows it.
constexpr double same_pitch = 1e-3;
constexpr double samples_in_period = 5;
/// The window is sin⁴, so what is three cycles of a block away from the frequency hardly counts.
constexpr double periods_in_block = 8;
/// The most that any cell may change from one block to the next, over the root mean square of all.
constexpr double settled_change = 2e-3;

void tune_all(Scene& scene, double frequency) {
    const auto sends_it = [&](const Source& source) {
        return source.is_steady() && source.amplitude != 0 && std::abs(source.frequency / frequency - 1) < same_pitch;
    };
    const bool some_do = std::ranges::any_of(scene.sources, sends_it);
    for (Source& source : scene.sources) {
        if (some_do && !sends_it(source)) source.amplitude = 0;
        if (source.signal == Signal::triangle) source.amplitude *= 8 / (pi * pi);  // its fundamental
    }
    // A silent source that holds its cells still reflects.
    std::erase_if(scene.sources, [](const Source& source) {
        return source.amplitude == 0 && !(source.imposes() && source.is_steady());
    });
    for (Source& source : scene.sources) {
        tune(source, frequency);
        source.phase -= 360 * std::fmod(frequency * std::exchange(source.start, 0), 1.0);
    }
    std::ranges::stable_partition(scene.sources, [](const Source& source) { return source.amplitude != 0; });
    if (reference_source(scene)->amplitude == 0) scene.view.reference.clear();
}

/// The phasors of the tank's cells, and then of each gate's values, over the next `span` seconds.
std::vector<Phasors> listen(Simulation& simulation, std::span<const Gate> gates, double span, const Patience& patience,
                            const Runner& runner) {
    const Source& reference = *reference_source(simulation.scene());
    const Rect tank = simulation.problem().grid.tank();
    const double dt = simulation.problem().dt;
    const double stride = std::max(1.0, std::floor(1 / (samples_in_period * reference.frequency * dt)));
    const auto samples = static_cast<std::int64_t>(std::ceil(span / (stride * dt)));
    std::vector<Phasors> sums{Phasors(tank.area())};
    for (const Gate& gate : gates) sums.emplace_back(gate.size());
    for (std::int64_t n = 1; n < samples; ++n) {
        advance_reporting(simulation, static_cast<std::int64_t>(stride), patience, runner);
        const auto count = static_cast<double>(samples);
        const double weight = std::pow(std::sin(pi * static_cast<double>(n) / count), 4) / (3 * count / 8);
        const double theta = 2 * pi * reference.frequency * simulation.time() + radians(reference.phase);
        const std::complex<float> turn(std::polar(2 * weight, pi / 2 - theta) * std::copysign(1, reference.amplitude));
        const auto add = [&](Phasors& sum, const std::vector<float>& values) {
            for (std::size_t k = 0; k < values.size(); ++k) sum[k] += values[k] * turn;
        };
        add(sums[0], simulation.field(tank).values);
        for (std::size_t g = 0; g < gates.size(); ++g) add(sums[g + 1], gates[g].read(simulation));
    }
    return sums;
}

double change_between(const Phasors& before, const Phasors& after) {
    double squares = 0;
    double greatest = 0;
    for (std::size_t n = 0; n < after.size(); ++n) {
        squares += std::norm(std::complex<double>(after[n]));
        greatest = std::max(greatest, std::norm(std::complex<double>(after[n] - before[n])));
    }
    return greatest == 0 ? 0 : std::sqrt(greatest * static_cast<double>(after.size()) / squares);
}

std::vector<Phasors> settle(Simulation& simulation, std::span<const Gate> gates, double frequency,
                            const Runner& runner) {
    const Patience patience = Patience::of(simulation.scene(), simulation.problem(), frequency);
    const double block = periods_in_block / frequency;
    advance_reporting(simulation, std::llround(patience.crossing / 2 / simulation.problem().dt), patience, runner);
    std::vector<Phasors> sums = listen(simulation, gates, block, patience, runner);
    // Blocks grow with the time, so that a slow rise is not mistaken for none.
    for (int quiet = 0; quiet < 2;) {
        const Phasors before = std::move(sums[0]);
        sums = listen(simulation, gates, std::max(block, simulation.time() / 4), patience, runner);
        const double change = change_between(before, sums[0]);
        quiet = change < settled_change ? quiet + 1 : 0;
        if (quiet > 0 || simulation.time() < patience.limit) continue;
        throw InputError(fmt::format(
            "the wave at {} has not settled after {}, since a resonance near it loses almost nothing; give the tank "
            "some damping",
            quantity_text(frequency, "Hz"), quantity_text(simulation.time(), "s")));
    }
    return sums;
}

/// Water's levels are slightly compressible, so they store and carry a few per cent more than real water would under
/// the same wave. One factor for the whole tank, that at the reference source, keeps the power conserved.
double real_share(const Scene& scene, const Problem& problem) {
    if (!problem.sea) return 1;
    const Source& source = *reference_source(scene);
    const double depth = depth_under(problem, source.middle()) / problem.grid.cell;
    return problem.sea->columns->mode_at_frequency(depth, 2 * pi * source.frequency * problem.sea->time_unit)
        .surface_share;
}

}  // namespace

SteadyWave steady_wave(const Scene& scene, double frequency, const Runner& runner) {
    SteadyWave wave{.frequency = frequency};
    Scene tuned = still_scene(scene, wave.warnings);
    tune_all(tuned, frequency);
    fit_layers(tuned, frequency);
    Simulation simulation(tuned, runner.solver);
    const Problem& problem = simulation.problem();
    std::ranges::move(check_frequency(tuned, problem, frequency), std::back_inserter(wave.warnings));
    if (auto echo = find_edge_echo(tuned, problem, frequency)) wave.warnings.push_back(std::move(*echo));
    if (!has_losses(problem)) {
        throw InputError(
            fmt::format("the wave never settles, since the tank is closed and nothing absorbs; {}", how_to_add_losses));
    }
    require_memory(problem.grid, 5);
    std::vector<Gate> gates;
    gates.reserve(tuned.screens.size());
    for (const Screen& screen : tuned.screens) gates.emplace_back(tuned, problem, screen);

    std::vector<Phasors> sums = settle(simulation, gates, frequency, runner);
    if (simulation.read().peak == 0) refuse_silence();
    require_strong_enough(simulation, Output::field);
    for (std::size_t g = 0; g < gates.size(); ++g)
        wave.power.push_back(gates[g].power(sums[g + 1], frequency).net * real_share(tuned, problem));
    wave.phasors = std::move(sums[0]);
    auto phasor = wave.phasors.begin();
    for_each_cell(problem.grid.tank(), [&](int i, int j) {
        if (problem.in_wall(i, j)) *phasor = 0;
        ++phasor;
    });
    wave.problem = simulation.state().host.problem;
    return wave;
}

double usual_frequency(Scene scene) {
    find_true_frequencies(scene);
    const Source* source = reference_source(scene);
    if (source != nullptr && source->has_frequency()) return source->frequency;
    const auto other = std::ranges::find_if(scene.sources, &Source::has_frequency);
    if (other == scene.sources.end()) throw InputError("no source of the scene has a frequency, so one must be given");
    return other->frequency;
}

std::string_view power_unit(WaveType wave) {
    if (wave == WaveType::membrane) return "m²/s";
    return wave == WaveType::water ? "W" : "W/m";
}

}  // namespace wavetank
