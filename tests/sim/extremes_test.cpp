// Waves at the two ends of what float32 holds.
#include <gmock/gmock.h>

#include <limits>

#include "scene/toml/load.hpp"
#include "support/solvers.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

using Extremes = SolverTest;
ON_EACH_SOLVER(Extremes);

/// The reading after a poke, and after edits that would pump the wave up but for the allowance.
Reading poked_and_pumped(double amplitude, const SolverFactory& factory) {
    Scene scene = parse_scene(R"(tank = {resolution = 32, edges = "fixed"}
        object = [{shape = "circle", center = [5, 5], radius = 3, material = "medium", index = 1.1},
                  {shape = "circle", center = [8, 2], radius = 1}])");
    scene.pokes.push_back({.position = {4, 5}, .radius = 1, .amplitude = amplitude});
    Simulation simulation(scene, factory);
    for (int flip = 0; flip < 20; ++flip) {
        simulation.advance(7);
        simulation.set("object.2.center", Value::of(flip % 2 == 0 ? Vec2{5, 5} : Vec2{8, 2}));
    }
    return simulation.read();
}

TEST_P(Extremes, AFaintWaveReadsAndIsEditedAsAStrongOneIs) {
    const Reading strong = poked_and_pumped(1, solvers());
    for (const double gain : {0x1p-40, 0x1p-73, 0x1p-90}) {
        const Reading faint = poked_and_pumped(gain, solvers());
        EXPECT_NEAR(faint.energy / gain / gain, strong.energy, 1e-4 * strong.energy) << gain;
        EXPECT_NEAR(faint.peak / gain, strong.peak, 1e-4 * strong.peak) << gain;
        EXPECT_NEAR(faint.amplitude / gain, strong.amplitude, 1e-4 * strong.amplitude) << gain;
    }
}

TEST_P(Extremes, OneBadCellNeverReadsAsCalm) {
    using Limits = std::numeric_limits<float>;
    for (const float bad : {Limits::quiet_NaN(), Limits::infinity(), -Limits::infinity()}) {
        for (const Plane plane : {Plane::current, Plane::past}) {
            Simulation simulation({.tank = {.resolution = 32}}, solvers());
            State state = simulation.state();
            (plane == Plane::current ? state.u : state.p).at(20, 20) = bad;
            simulation.restore(state);
            EXPECT_THROW(std::ignore = simulation.read(), Error);
            EXPECT_THROW(simulation.advance(1), Error) << "and it does not go on";
        }
    }
}

}  // namespace
}  // namespace wavetank
