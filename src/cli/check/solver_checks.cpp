#include <fmt/format.h>

#include <array>
#include <cmath>

#include "cli/check/checks.hpp"
#include "scene/schema/schema.hpp"
#include "scene/toml/load.hpp"
#include "scene/wave_kind.hpp"
#include "session/conversion.hpp"
#include "sim/simulation.hpp"

namespace wavetank {
namespace {

// These are membranes, which are converted to each kind of wave.

/// Every kind of tile, inside the absorbing layer and out of it, and sources that add and that hold.
constexpr std::string_view crowded_tank = R"toml(
tank = { size = [10, 7], resolution = 150, damping = 0.02, edges = { left = "absorbing", right = "free", bottom = "fixed", top = "absorbing" } }
initial = { displacement = "0.2 * sin(2*x) * cos(3*y)" }
object = [
    { shape = "circle", center = [7, 6.6], radius = 1.2, material = "medium", index = 1.4 },
    { shape = "rectangle", center = [6, 1.5], size = [3, 2], material = "medium", index = 1.2, damping = 0.3 },
    { shape = "slits", from = [3, 0], to = [3.4, 7.5], count = 3, width = 0.7, spacing = 1.6 },
    { shape = "ellipse", center = [8, 3.5], radii = [0.7, 0.3], angle = 25, material = "free" },
]
source = [
    { position = [1.5, 2.5], frequency = 0.9 },
    { shape = "line", from = [5, 3.5], to = [5.3, 5], frequency = 0.7, amplitude = 0.2, imposed = true },
]
probe = [{ position = [0.2, 6.8] }, { position = [6.3, 4.1] }]
poke = [{ position = [9, 1], radius = 0.4, time = 0.5 }]
)toml";

/// Mostly clear water, where steps are fused. Its sides are no whole number of tiles.
constexpr std::string_view open_tank = R"toml(
tank = { size = [10, 8], resolution = 170, edges = { left = "periodic", right = "periodic", bottom = "free", top = "fixed" } }
initial = { displacement = "0.2 * sin(1.4*pi*x) * cos(3*y)" }
source = [{ position = [1.5, 2.5], frequency = 0.9 }]
probe = [{ position = [1.8, 2.6] }]
)toml";

constexpr std::string_view standing_wave = R"toml(
tank = { size = [10, 10], resolution = 96, edges = "periodic" }
initial = { displacement = "cos(0.6*pi*x) * cos(0.8*pi*y)" }
)toml";
/// Along each side of that square, which light shrinks.
constexpr Vec2 standing_periods{3, 4};

/// Devices round differently, mostly by fusing multiplications with additions.
constexpr double most_disagreement = 1e-4;
/// The grid's own error, as a share of the amplitude.
constexpr double most_error = 0.015;

Scene scene_of_kind(std::string_view text, WaveType wave) {
    Scene scene = parse_scene(text);
    if (wave != scene.tank.wave) scene = converted(std::move(scene), wave).scene;
    for (Object& object : scene.objects) {
        if (scene.tank.is_sound() && !object.is_wall()) object.density = {.constant = 30 * scene.tank.density};
    }
    return scene;
}

/// Water then has no surface pass, which takes other kernels.
Scene without_surface(Scene scene) {
    if (scene.tank.is_water()) scene.tank.surface_tension = scene.tank.viscosity = 0;
    return scene;
}

/// Enough to be felt on cells this large.
Scene with_surface(Scene scene) {
    if (!scene.tank.is_water()) return scene;
    scene.tank.surface_tension = 5;
    scene.tank.viscosity = 1e-3;
    return scene;
}

/// The largest difference, over the largest value wanted. Infinite if anything is not a number.
double relative_difference(std::span<const float> found, std::span<const float> wanted) {
    if (found.size() != wanted.size()) return infinity;
    double difference = 0;
    double peak = 0;
    for (std::size_t n = 0; n < found.size(); ++n) {
        const double gap = std::abs(static_cast<double>(found[n]) - wanted[n]);
        if (std::isnan(gap)) return infinity;
        difference = std::max(difference, gap);
        peak = std::max<double>(peak, std::abs(wanted[n]));
    }
    return peak > 0 ? difference / peak : infinity;
}

constexpr std::array<std::string_view, 6> output_names{"field",     "single cells", "probes",
                                                       "intensity", "energy",       "peak"};
using Outputs = std::array<std::vector<float>, output_names.size()>;

Outputs outputs_of(const Scene& scene, const SolverFactory& factory, bool averaging) {
    constexpr int steps = 50;
    Solver* solver = nullptr;
    Simulation simulation(scene, [&](const std::shared_ptr<const Problem>& problem) {
        std::unique_ptr<Solver> made = factory(problem);
        solver = made.get();
        return made;
    });
    std::vector<float> probes;
    simulation.record_probes([&](double /*time*/, std::span<const float> values) {
        probes.insert(probes.end(), values.begin(), values.end());
    });
    simulation.advance(steps);
    solver->scale(0.75F);  // as an edit may
    if (averaging) simulation.average_from(0);
    simulation.advance(steps);
    simulation.close_probes();
    const Rect tank = simulation.problem().grid.tank();
    const Reading reading = simulation.read();
    std::vector<Place> diagonal(tank.height());
    for (int n = 0; n < tank.height(); ++n) diagonal[n] = {tank.x0 + n, tank.y0 + n};
    return {simulation.field(tank).values,
            simulation.gather(diagonal).take(),
            std::move(probes),
            averaging ? simulation.intensity(tank).value().values : std::vector{1.0F},
            std::vector{static_cast<float>(reading.energy)},
            std::vector{static_cast<float>(reading.peak)}};
}

Verdict compare_solvers(const Machine& machine, const Scene& scene, std::span<const KernelShape> shapes,
                        bool averaging) {
    const Outputs wanted = outputs_of(scene, Machine::cpu(), averaging);
    double worst = 0;
    for (const KernelShape shape : shapes) {
        const Outputs found = outputs_of(scene, machine.gl(shape), averaging);
        for (std::size_t n = 0; n < found.size(); ++n) {
            const double difference = relative_difference(found.at(n), wanted.at(n));
            worst = std::max(worst, difference);
            if (difference <= most_disagreement) continue;
            return {false, fmt::format("gl differs from cpu by {:.1e} in the {}, where {:.0e} is allowed, with {}",
                                       difference, output_names.at(n), most_disagreement, shape.describe())};
        }
    }
    return {true, fmt::format("gl is within {:.0e} of cpu{}", worst,
                              shapes.size() > 1 ? fmt::format(", with {} shapes of kernel", shapes.size()) : "")};
}

/// Against cos(k₁x)·cos(k₂y)·cos(ωt), soon after it has passed through 0, when an error in ω shows most.
double standing_wave_error(const Scene& scene, const SolverFactory& factory) {
    const Vec2 wavenumber = standing_periods * (2 * pi / scene.tank.size.x);
    const double frequency = WaveKind(scene).frequency(2 * pi / length(wavenumber));
    Simulation simulation(scene, factory);
    const Rect tank = simulation.problem().grid.tank();
    const Patch start = simulation.field(tank);
    const double amplitude = *std::ranges::max_element(start.values);
    simulation.advance(Simulation::unlimited, 1.35 / frequency);
    const double swing = amplitude * std::cos(2 * pi * frequency * simulation.time());
    Patch exact(tank);
    for_each_cell(tank, [&](int i, int j) {
        const Vec2 point = Vec2{i - tank.x0 + 0.5, j - tank.y0 + 0.5} * scene.tank.cell();
        exact.at(i, j) =
            static_cast<float>(swing * std::cos(wavenumber.x * point.x) * std::cos(wavenumber.y * point.y));
    });
    return relative_difference(simulation.field(tank).values, exact.values) * std::abs(swing / amplitude);
}

Verdict compare_with_theory(const Machine& machine, const Scene& scene) {
    const double cpu = standing_wave_error(scene, Machine::cpu());
    Verdict verdict{cpu <= most_error, fmt::format("the error is {:.2f} % on cpu", 100 * cpu)};
    if (machine.computes()) {
        const double gl = standing_wave_error(scene, machine.gl(machine.shapes().front()));
        verdict.ok = verdict.ok && gl <= most_error;
        verdict.detail += fmt::format(" and {:.2f} % on gl", 100 * gl);
    }
    if (!verdict.ok) verdict.detail += fmt::format(", where {:g} % is allowed", 100 * most_error);
    return verdict;
}

}  // namespace

std::vector<Check> solver_checks(const Machine& machine) {
    std::vector<Check> checks;
    for (int number = 0; const std::string_view name : schema<Tank>().find("wave")->info.choices) {
        const auto wave = static_cast<WaveType>(number++);
        checks.push_back({fmt::format("{}: closed form", name), [&machine, wave] {
                              return compare_with_theory(machine, without_surface(scene_of_kind(standing_wave, wave)));
                          }});
        if (!machine.computes()) continue;
        checks.push_back({fmt::format("{}: open tank", name), [&machine, wave] {
                              return compare_solvers(machine, without_surface(scene_of_kind(open_tank, wave)),
                                                     machine.shapes(), false);
                          }});
        checks.push_back({fmt::format("{}: walls and media", name), [&machine, wave] {
                              return compare_solvers(machine, with_surface(scene_of_kind(crowded_tank, wave)),
                                                     machine.shapes().first(1), true);
                          }});
    }
    return checks;
}

}  // namespace wavetank
