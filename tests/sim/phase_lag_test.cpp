// The error that the grid is predicted to give a wave on its way, against the error that a run has.
#include "sim/phase_lag.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <complex>

#include "scene/toml/load.hpp"
#include "sim/accuracy.hpp"
#include "sim/grid/compile.hpp"
#include "sim/warnings.hpp"
#include "support/solvers.hpp"

namespace wavetank {
namespace {

using Phasor = std::complex<double>;

/// A strip of eight cells, in which a plane wave of 1 Hz sets out from x = 1.
Scene lane(double metres, int resolution, const std::string& tank, const std::string& objects = "") {
    return parse_scene(fmt::format(
        "tank = {{size = [{0}, {1}], resolution = {2}, edges = {{left = 'absorbing', right = 'absorbing'}}, {3}}}\n"
        "source = [{{name = 'plane', shape = 'line', from = [1, 0], to = [1, {1}], frequency = 1, amplitude = 1}}]\n"
        "object = [{4}]",
        metres, 8 * metres / resolution, resolution, tank, objects));
}

std::string slab(double from, double to, const std::string& keys) {
    return fmt::format("{{shape = 'rectangle', center = [{}, 0], size = [{}, 50], material = 'medium', {}}},",
                       (from + to) / 2, to - from, keys);
}

/// A·exp(iφ) of A·sin(2πft + φ) at x, over the next ten cycles.
Phasor phasor_at(Simulation& simulation, double x) {
    const double frequency = simulation.scene().sources.front().frequency;
    const double start = simulation.time();
    Phasor sum;
    double weights = 0;
    while ((simulation.time() - start) * frequency < 10) {
        const double weight = std::pow(std::sin(pi * (simulation.time() - start) * frequency / 10), 2);
        sum += weight * simulation.sample({x, 0}) * std::polar(2.0, pi / 2 - 2 * pi * frequency * simulation.time());
        weights += weight;
        simulation.advance(Simulation::unlimited, simulation.time() + 0.1 / frequency);
    }
    return sum / weights;
}

PathLag predicted_lag(const Scene& scene) {
    return phase_lag(scene, *compile(scene)).path.value_or(PathLag{});
}

class LagOnALane : public SolverTest {
protected:
    /// The true wave makes `turns` from the source to the far edge, which it has reached by the time `settled`.
    static void expect_lag(const Scene& scene, double turns, double settled, double within) {
        Simulation simulation(scene, solvers());
        simulation.advance(Simulation::unlimited, settled);
        const double lag = -std::arg(phasor_at(simulation, scene.tank.size.x) * std::polar(1.0, 2 * pi * turns));
        const PathLag predicted = predicted_lag(scene);
        EXPECT_NEAR(predicted.wavelengths, turns, 0.01 * turns);
        EXPECT_NEAR(predicted.angle, lag, within * std::abs(lag));
    }
};
ON_EACH_SOLVER(LagOnALane);

TEST_P(LagOnALane, IsAsPredictedOnAMembrane) {
    expect_lag(lane(21, 252, "courant = 0.6"), 20, 30, 0.005);
    expect_lag(lane(21, 252, "courant = 0.2"), 20, 30, 0.005);
}

TEST_P(LagOnALane, CountsEachMediumWithItsOwnCellsAndCourantNumber) {
    // The faster medium sets the step. Both have the tank's impedance, so nothing echoes.
    const std::string media = slab(3, 9, "speed = 2, density = 0.5") + slab(10, 18, "speed = 0.5, density = 2");
    expect_lag(lane(21, 504, "wave = 'sound', speed = 1, density = 1", media), 25, 35, 0.005);
}

TEST_P(LagOnALane, IsAsPredictedInWater) {
    for (const double depth : {0.1, 1.0}) {
        // Waves of 1 Hz are 1 m long.
        const std::string tank =
            fmt::format("wave = 'water', viscosity = 0, surface_tension = 0, depth = {}, gravity = {}", depth,
                        2 * pi / std::tanh(2 * pi * depth));
        expect_lag(lane(16, 160, tank), 15, 60, 0.025);
    }
}

TEST(PathLag, EndsAtAWallUnlessAProbeLiesBeyondAndWhereTheWaveHasDiedAway) {
    Scene scene = lane(21, 252, "damping = 0",
                       "{shape = 'line', points = [[6, -1], [6, 1]], thickness = 0.01, material = 'free'}");
    EXPECT_NEAR(predicted_lag(scene).wavelengths, 5, 0.2);
    scene.probes = {{.name = "far", .position = {16, 0.3}}};
    EXPECT_NEAR(predicted_lag(scene).wavelengths, 15, 0.1);
    scene.tank.damping = 0.3;
    EXPECT_NEAR(predicted_lag(scene).wavelengths, 10, 0.1);
}

TEST(PathLag, ALongWayIsWarnedOfWithAResolutionThatMendsIt) {
    Scene scene = lane(81, 972, "wave = 'light', speed = 1");
    const std::optional<CoarseGrid> coarse = find_coarse_grid(scene, {}, phase_lag(scene, *compile(scene)));
    ASSERT_TRUE(coarse);
    EXPECT_THAT(coarse->message, testing::HasSubstr("travel 80 wavelengths"));
    scene.tank.resolution = coarse->resolution;
    EXPECT_NEAR(predicted_lag(scene).angle, radians(30), radians(0.5));
    EXPECT_THAT(scene_warnings(scene, *compile(scene)), testing::IsEmpty());
}

constexpr std::array mirror_indices{2.3, 1.38};
constexpr int mirror_layers = 16;

/// Layers that are a quarter of a wave thick at 1 Hz.
Scene bragg_mirror(int resolution) {
    std::string layers;
    double x = 2;
    for (int n = 0; n < mirror_layers; ++n) {
        const double index = mirror_indices.at(n % 2);
        layers += slab(x, x + 0.25 / index, fmt::format("index = {}", index));
        x += 0.25 / index;
    }
    return lane(5, resolution, "wave = 'light', speed = 1", layers);
}

/// By the layers' characteristic matrices.
double true_mirror_transmission(double frequency) {
    const Phasor sine{0, -std::sin(pi / 2 * frequency)};
    const double cosine = std::cos(pi / 2 * frequency);
    Phasor e = 1;
    Phasor h = 1;
    for (int n = mirror_layers; n-- > 0;) {
        const double index = mirror_indices.at(n % 2);
        h = cosine * h + sine * index * std::exchange(e, cosine * e + sine * h / index);
    }
    return 4 / std::norm(e + h);
}

TEST(LayerError, IsThatOfABraggMirrorAtFortyCellsAndTheResolutionNamedMendsIt) {
    const Scene scene = bragg_mirror(200);
    const PhaseLag lag = phase_lag(scene, *compile(scene));
    const LayerError predicted = lag.layers.value_or(LayerError{});
    const auto measured_error = [&](Scene mirror) {
        mirror.sources[0].frequency = predicted.frequency;
        Simulation simulation(mirror, solvers_named("cpu"));
        simulation.advance(Simulation::unlimited, 150);
        return std::abs(std::norm(phasor_at(simulation, 4.8)) - true_mirror_transmission(predicted.frequency));
    };
    EXPECT_NEAR(predicted.change, measured_error(scene), 0.01);
    EXPECT_THAT(scene_warnings(scene, *compile(scene)), testing::ElementsAre(testing::HasSubstr("between layers")));

    const Scene fine = bragg_mirror(find_coarse_grid(scene, {}, lag).value_or(CoarseGrid{}).resolution);
    EXPECT_LT(measured_error(fine), 0.03);
    EXPECT_THAT(scene_warnings(fine, *compile(fine)), testing::IsEmpty());
}

TEST(LayerError, IsNotClaimedOfARowOfRods) {
    Scene scene{.tank = {.resolution = 400}, .sources = {{.position = {1, 5}}}};
    for (int n = 0; n < 12; ++n) {
        scene.objects.push_back({.shape = Shape::rectangle,
                                 .center = {2 + 0.375 * n, 5},
                                 .size = {0.125, 4},
                                 .material = Material::medium,
                                 .index = {.constant = 2}});
    }
    EXPECT_TRUE(phase_lag(scene, *compile(scene)).layers);
    for (Object& rod : scene.objects) rod.size.y = 0.2;
    EXPECT_FALSE(phase_lag(scene, *compile(scene)).layers);
}

}  // namespace
}  // namespace wavetank
