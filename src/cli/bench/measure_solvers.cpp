#include <fmt/format.h>

#include <utility>
#include "base/stopwatch.hpp"
#include "cli/bench/contender.hpp"
#include "cli/bench/measure.hpp"
#include "scene/toml/load.hpp"
#include "sim/simulation.hpp"
#include "solvers/backend.hpp"
#include "solvers/gl/call_counter.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

using MakeBaseline = std::unique_ptr<Contender> (*)(int);

/// Whole sweeps and whole fused passes, as in a long run.
constexpr int product_batch = 32;
/// Water takes four to five times the memory, and all the methods are held at once.
constexpr int largest_water = 2048;

struct Entry {
    SolverResult result;
    std::unique_ptr<Contender> contender;
    int steps = 1;
    std::vector<double> rates;

    double time() const {
        const Stopwatch watch;
        contender->advance(steps);
        return watch.seconds();
    }
};

/// A baseline that computes something else would prove nothing.
double checked_difference(std::string_view name, MakeBaseline make, Scene (*scene)(int)) {
    constexpr int side = 128;
    constexpr int steps = 40;
    constexpr double tolerance = 1e-4;
    const auto field_of = [](const std::unique_ptr<Contender>& contender) {
        contender->advance(steps);
        return contender->field();
    };
    const std::vector<float> theirs = field_of(make(side));
    const std::vector<float> ours = field_of(product(scene(side), solver_factory({Backend::cpu}, std::nullopt)));
    double difference = 0;
    double peak = 0;
    for (std::size_t n = 0; n < ours.size(); ++n) {
        difference = std::isnan(theirs[n]) ? infinity : std::max<double>(difference, std::abs(theirs[n] - ours[n]));
        peak = std::max<double>(peak, std::abs(ours[n]));
    }
    if (difference > tolerance * peak) {
        throw Error(fmt::format("the {} differs from wavetank by {:.1e} of the peak", name, difference / peak));
    }
    return difference / peak;
}

std::vector<Entry> entries_for(int side, const std::optional<gl::Device>& device) {
    std::vector<Entry> entries;
    std::string baseline;
    const auto add = [&](const char* id, const char* name, std::unique_ptr<Contender> contender, int steps) {
        entries.push_back({{.id = id, .name = name, .side = side, .baseline = baseline}, std::move(contender), steps});
    };
    const auto add_baseline = [&](const char* id, const char* name, MakeBaseline make, Scene (*scene)(int)) {
        add(id, name, make(side), 1);
        entries.back().result.difference = checked_difference(name, make, scene);
    };
    const std::size_t bytes = Grid::of(busy_scene(side).tank).storage() * sizeof(float);
    if (device && device->compute && std::cmp_less_equal(bytes, device->max_storage_block)) {
        const SolverFactory gl = solver_factory({Backend::gl}, device);
        baseline = "naive";
        add_baseline("naive", "naive compute kernel", naive_compute_kernel, open_water);
        add_baseline("fragment", "fragment-shader method", fragment_shader_method, open_water);
        add("gl", "wavetank gl", product(open_water(side), gl), product_batch / 2);
        add("gl_busy", "wavetank gl, busy scene", product(busy_scene(side), gl), product_batch / 2);
        baseline = "gl";
        if (side <= largest_water && std::cmp_less_equal(water_levels * (bytes + 8192), device->max_storage_block)) {
            add("gl_water", "wavetank gl, water", product(uniform_sea(side, false), gl), product_batch / 8);
            add("gl_ripples", "the same with tension", product(uniform_sea(side, true), gl), product_batch / 8);
        }
    }
    const SolverFactory cpu = solver_factory({Backend::cpu}, std::nullopt);
    baseline = "memory";
    add("memory", "memory ceiling", memory_ceiling(side), 1);
    add_baseline("velocity", "scalar velocity form", scalar_velocity_form, velocity_form_scene);
    add("cpu", "wavetank cpu", product(open_water(side), cpu), product_batch);
    add("cpu_busy", "wavetank cpu, busy scene", product(busy_scene(side), cpu), product_batch);
    if (side > largest_water) return entries;
    baseline = "cpu";
    add("cpu_water", "wavetank cpu, water", product(uniform_sea(side, false), cpu), 2 * product_batch);
    add("cpu_ripples", "the same with tension", product(uniform_sea(side, true), cpu), 2 * product_batch);
    return entries;
}

}  // namespace

std::vector<SolverResult> measure_solvers(int side, const std::optional<gl::Device>& device, const Effort& effort) {
    std::vector<Entry> entries = entries_for(side, device);
    for (Entry& entry : entries) {
        entry.contender->advance(entry.steps);  // compiles shaders and touches memory
        entry.steps *= static_cast<int>(std::clamp(effort.round_seconds / entry.time(), 1.0, 1e4));
    }
    for (int round = 0; round < effort.rounds; ++round) {
        for (Entry& entry : entries) entry.rates.push_back(1.0 * side * side * entry.steps / entry.time());
        effort.tick();
    }
    std::vector<SolverResult> results;
    for (const Entry& entry : entries) {
        const Entry& baseline =
            *std::ranges::find(entries, entry.result.baseline, [](const Entry& e) { return e.result.id; });
        std::vector<double> ratios(entry.rates.size());
        std::ranges::transform(entry.rates, baseline.rates, ratios.begin(), std::divides{});
        results.push_back(entry.result);
        results.back().rate = median(entry.rates);
        results.back().ratio = median(ratios);
    }
    return results;
}

std::vector<StepCalls> count_step_calls(const gl::Device& device) {
    constexpr int side = 256;
    constexpr int steps = 16;
    const SolverFactory gl = solver_factory({Backend::gl}, device);
    const auto count = [&](const char* id, const char* name, const Scene& scene, bool intensity) {
        Simulation simulation(scene, gl);
        simulation.record_probes([](double /*time*/, std::span<const float> /*values*/) {});
        if (intensity) simulation.average_from(0);
        simulation.advance(steps);
        simulation.flush_probes();
        const CallCounter counter;
        simulation.advance(steps);
        const CallCounts& counts = counter.counts();
        return StepCalls{id, name, 1.0 * counts.dispatches / steps, 1.0 * counts.barriers / steps,
                         1.0 * counts.allocations / steps};
    };
    Scene sea = uniform_sea(side, false);
    Scene ripples = uniform_sea(side, true);
    sea.tank.edges = ripples.tank.edges = {Edge::absorbing, Edge::absorbing, Edge::absorbing, Edge::absorbing};
    return {count("open", "open water", open_water(side), false),
            count("busy", "busy scene", builtin_scene("busy"), false),
            count("busy_intensity", "a smaller one with intensity", busy_scene(side), true),
            count("water", "water, absorbing edges", sea, false),
            count("ripples", "the same with tension", ripples, false)};
}

double measure_edit(int side, const Effort& effort) {
    Simulation simulation(busy_scene(side), solver_factory({Backend::cpu}, std::nullopt));
    std::vector<double> seconds;
    for (int move = 1; move <= 3 * effort.rounds; ++move) {
        simulation.advance(16);
        const Stopwatch watch;
        simulation.set("object.lens.center", Value::of(Vec2{5.5, 5 + 0.03 * move}));
        seconds.push_back(watch.seconds());
    }
    return median(seconds);
}

}  // namespace wavetank
