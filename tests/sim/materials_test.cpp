// Media with a speed, a density or a damping of their own. tests/physics has their accuracy.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "scene/toml/load.hpp"
#include "sim/accuracy.hpp"
#include "sim/grid/compile.hpp"
#include "sim/rhythm_search.hpp"
#include "support/solvers.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// A tank of air with cells of 1 m, and a disc in it.
Scene disc_in_air(std::string_view keys, std::string_view more = "") {
    return parse_scene(fmt::format(R"(tank = {{wave = "sound", size = [48, 48], resolution = 48}}
        object = [{{shape = "circle", center = [24.2, 23.7], radius = 11, material = "medium", {}}}]
        {})",
                                   keys, more));
}

std::string refusal_of(std::string_view keys) {
    try {
        compile(disc_in_air(keys));
    } catch (const InputError& error) {
        return error.what();
    }
    return "";
}

TEST(Substances, BadValuesAreRefusedByName) {
    using testing::HasSubstr;
    EXPECT_EQ(refusal_of("speed = 13700"), "");
    EXPECT_THAT(refusal_of("speed = 14000"), HasSubstr(":2: speeds run from 343 to 14000 m/s"));
    EXPECT_THAT(refusal_of("speed = '5 + y/100'"), HasSubstr("40-fold"));
    EXPECT_THAT(refusal_of("speed = 'x - 20'"), HasSubstr("must be above 0"));
    EXPECT_THAT(refusal_of("density = 'x - 20'"), HasSubstr("density is -"));
    EXPECT_THAT(refusal_of("density = 1e9"), HasSubstr("millionfold"));
    EXPECT_THAT(refusal_of("damping = 'x - 20'"), HasSubstr("must be 0 or more"));
    EXPECT_THAT(refusal_of("speed = 500, index = 2"), HasSubstr("either index or speed"));
    EXPECT_THAT(refusal_of("absorption = 0.5"), HasSubstr("no effect"));
}

TEST(Substances, AModelThatFillsTheTankHidesItsSpeedAndItsAir) {
    // The height is rounded up to whole cells.
    const Scene scene = parse_scene(R"(tank = {wave = "sound", size = [480, 316], resolution = 48, speed = 1}
        source = [{position = [100, 100], frequency = 12}]
        [[object]]
        shape = "rectangle"
        center = [240, 158]
        size = [480, 316]
        material = "medium"
        speed = "1500 + 5*y"
        density = 2000)");
    const auto problem = compile(scene);
    EXPECT_FALSE(find_coarse_wave(scene, *problem, {}));
    EXPECT_NEAR(problem->speed_in(problem->cell(9, 20)), 1500 + 5 * 205, 0.01);
    EXPECT_FLOAT_EQ(problem->cell(9, 31).density, 2000 / 1.2);
}

TEST(Substances, TheTilesInsideOneShareTheirArrays) {
    Scene scene = disc_in_air("density = 998");
    scene.tank.resolution = 240;
    const auto problem = compile(scene);
    ASSERT_NE(problem->tile(7, 7).links, nullptr);
    EXPECT_EQ(problem->tile(7, 7).links, problem->tile(6, 7).links);
    EXPECT_EQ(problem->tile(7, 7).medium, problem->tile(6, 7).medium);
    EXPECT_EQ(problem->tile(1, 1).medium, nullptr);
}

TEST(Substances, ASpeedStaysWhenTheTanksChanges) {
    Simulation simulation(disc_in_air("speed = 1481"), solvers_named("cpu"));
    simulation.set("tank.speed", Value::of(500.0));
    const Problem& problem = simulation.problem();
    EXPECT_NEAR(problem.speed_in(problem.cell(24, 24)), 1481, 0.01);
    EXPECT_NEAR(problem.speed_in(problem.cell(2, 2)), 500, 0.01);
}

using DenseMedia = SolverTest;
ON_EACH_SOLVER(DenseMedia);

TEST_P(DenseMedia, TheEnergyIsConservedAndWeighedByTheDensity) {
    const std::string drop = "poke = [{position = [24, 24], radius = 2, profile = 'gaussian', amplitude = 1}]";
    Simulation air(disc_in_air("speed = 1481", drop), solvers());
    Simulation water(disc_in_air("speed = 1481, density = 998", drop), solvers());
    const double start = water.read().energy;
    EXPECT_NEAR(start / air.read().energy * 998 / 1.2, 1, 1e-4);
    water.advance(GetParam() == "gl" ? 1000 : 20000);
    EXPECT_NEAR(water.read().energy / start, 1, 2e-5);
}

/// The wave is neither paid for by the allowance nor let into the bubble at the pressure of the water.
TEST(Substances, DraggingABubbleOrThinningABlockLeavesTheWaveItsEnergy) {
    const std::string wave = "initial.displacement = 'exp(-((x - 5)^2 + (y - 24)^2)/12)'";
    for (const auto& [keys, key, from, to] :
         {std::tuple("density = 0.0014, speed = 80", "object.1.center.x", 24.2, 27.2),
          {"density = 998, speed = 1481", "object.1.center.x", 24.2, 27.2},
          {"density = 998, speed = 1481", "object.1.density", 998, 1.2}}) {
        Simulation simulation(disc_in_air(keys, wave), solvers_named("cpu"));
        simulation.advance(300);
        const double start = simulation.read().energy;
        for (int move = 1; move <= 10; ++move) {
            simulation.set(key, Value::of(from * std::pow(to / from, move / 10.0)));
            simulation.advance(17);
        }
        EXPECT_THAT(simulation.read().energy / start, testing::AllOf(testing::Gt(0.85), testing::Le(1.001))) << key;
    }
}

TEST(Substances, NoRhythmOfADensityOrASpeedInALayerKeepsAnOpenTankFromDraining) {
    const Scene scene = parse_scene(R"toml(initial = {displacement = "sin(0.12*x + 1)*cos(0.062*y)"}
        tank = {wave = "sound", size = [32, 32], resolution = 32, edges = "absorbing"}
        [[object]]
        shape = "circle"
        center = [32, 12]
        radius = 13
        material = "medium"
        speed = 343
        density = 998)toml");
    for (const Wiggle& wiggle : {Wiggle{"object.1.density", Value::of(998.0), Value::of(0.01), 17},
                                 Wiggle{"object.1.density", Value::of(4.0), Value::of(0.5), 40},
                                 Wiggle{"object.1.speed", Value::of(343.0), Value::of(1481.0), 23}}) {
        const std::array<double, 4> peaks = wiggled_peaks(scene, wiggle, 800, solvers_named("cpu"));
        EXPECT_LT(peaks.back(), 0.3) << wiggle.describe();
    }
}

}  // namespace
}  // namespace wavetank
