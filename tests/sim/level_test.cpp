// What live changes and travel leave behind: no drift of the level, no sawtooth, no leak and no dent in the far field.
#include <fmt/format.h>

#include <numeric>

#include "scene/toml/load.hpp"
#include "support/solvers.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Cells of 1 m, and steps of 0.5 s.
Scene square_tank(int cells, std::string_view edges, const std::string& content) {
    return parse_scene(fmt::format("tank = {{size = [{0}, {0}], resolution = {0}, courant = 0.5, edges = {1}}}\n{2}",
                                   cells, edges, content));
}

/// The tank's values in the columns from `x0` up to `x1`.
std::vector<float> columns_of(Simulation& simulation, int x0, int x1) {
    const Rect tank = simulation.problem().grid.tank();
    return simulation.field({tank.x0 + x0, tank.y0, tank.x0 + x1, tank.y1}).values;
}

double mean_of(const std::vector<float>& values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double peak_of(const std::vector<float>& values) {
    return std::abs(std::ranges::max(values, {}, [](float value) { return std::abs(value); }));
}

/// The mean height of some columns over 400 steps, in which waves cancel.
double level_of(Simulation& simulation, int x0, int x1) {
    double sum = 0;
    for (int reading = 0; reading < 100; ++reading) {
        simulation.advance(4);
        sum += mean_of(columns_of(simulation, x0, x1)) * (1 - std::cos(2 * pi * reading / 100));
    }
    return sum / 100;
}

using Level = SolverTest;
ON_EACH_SOLVER(Level);

TEST_P(Level, StaysWhenASourceIsRetuned) {
    const std::vector<std::tuple<std::string, std::string, Value>> edits{
        {"", "source.1.frequency", Value::of(0.11)},
        {"", "source.1.amplitude", Value::of(0.0)},
        {"", "source.1.phase", Value::of(170.0)},
        {"", "source.1.stop", Value::of(10.0)},
        {"", "source.1.signal", Value::of(std::string("triangle"))},
        {"", "tank.speed", Value::of(1.7)},
        {"", "tank.courant", Value::of(0.3)},
        {"", "tank.resolution", Value::of(40.0)},
        {"signal = 'packet', cycles = 9", "source.1.frequency", Value::of(0.08)},
        {"signal = 'chirp', end_frequency = 0.1, duration = 400", "source.1.amplitude", Value::of(-1.0)},
        {"signal = 'ricker', start = 72", "source.1.frequency", Value::of(0.03)},
        {"poles = 3, radius = 3", "source.1.poles", Value::of(2.0)}};
    for (const auto& [keys, key, value] : edits) {
        const std::string source =
            fmt::format("source = [{{position = [9, 13], frequency = 0.05{}{}}}]", keys.empty() ? "" : ", ", keys);
        Simulation simulation(square_tank(32, "'free'", source), solvers());
        simulation.advance(203);
        simulation.set(key, value);
        simulation.advance(600);
        // Left alone, the push of half a period would raise it by 0.6 in every 100 steps. The source swings it by 0.04.
        const int columns = simulation.scene().tank.resolution;
        const double level = level_of(simulation, 0, columns);
        EXPECT_NEAR(level, 0, 0.2) << keys << " " << key;
        simulation.advance(1000);
        EXPECT_NEAR(level_of(simulation, 0, columns), level, 0.005) << keys << " " << key;
    }
}

TEST_P(Level, StaysInBothRoomsWhenASourceGoesThroughAWall) {
    const std::string wall =
        "object = [{shape = 'line', points = [[16.2, -1], [16.2, 33]], material = 'free', thickness = 2}]\n";
    Simulation carried(square_tank(32, "'free'", wall + "source = [{position = [9, 13], frequency = 0.047}]"),
                       solvers());
    carried.advance(213);
    carried.set("source.1.position.x", Value::of(25.0));
    Simulation sailing(
        square_tank(32, "'free'", wall + "source = [{position = [9, 13], frequency = 0.047, velocity = [0.13, 0]}]"),
        solvers());
    for (Simulation* simulation : {&carried, &sailing}) {
        simulation->advance(800);
        EXPECT_NEAR(level_of(*simulation, 0, 14), 0, 0.3);
        EXPECT_NEAR(level_of(*simulation, 18, 32), 0, 0.3);
    }
}

TEST_P(Level, StaysWhenAWallMovesOrCloses) {
    const std::string wave = "initial = {displacement = 'cos(pi*x/16) + cos(pi*x/32)'}\n";
    Simulation door(
        square_tank(32, "'free'",
                    wave + "object = [{shape = 'rectangle', center = [16, 60], size = [2, 40], material = 'free'}]"),
        solvers());
    door.advance(25);
    door.set("object.1.center.y", Value::of(16.0));
    const double trapped = level_of(door, 0, 15);
    door.advance(1000);
    EXPECT_NEAR(level_of(door, 0, 15), trapped, 0.01);

    // It goes to and fro in time with the second mode.
    Simulation piston(square_tank(32, "'free'",
                                  wave + "object = [{shape = 'line', points = [[26, -1], [26, 33]], material = 'free', "
                                         "travel = [4, 0], period = 28}]"),
                      solvers());
    piston.advance(1200);
    EXPECT_NEAR(level_of(piston, 0, 26), 0, 0.3);
}

TEST_P(Level, GoesOnRisingIfTheSceneStartsItSo) {
    Simulation simulation(square_tank(32, "'free'", R"(initial = {velocity = 0.01}
        source = [{position = [9, 9], amplitude = 1e-6, frequency = 0.05, velocity = [0.1, 0]}])"),
                          solvers());
    simulation.advance(200);
    simulation.set("tank.courant", Value::of(0.25));
    simulation.advance(200);
    EXPECT_NEAR(mean_of(columns_of(simulation, 24, 32)), 0.01 * simulation.time(), 1e-3);
}

TEST_P(Level, StaysBesideAWallThatMovesInTimeWithASource) {
    for (const std::string_view edges : {"{left = 'absorbing', right = 'absorbing'}", "'free'"}) {
        for (const std::string_view material : {"free", "absorbing"}) {
            Simulation simulation(square_tank(24, edges,
                                              fmt::format(R"(
                object = [{{shape = "line", points = [[12.5, -5], [12.5, 30]], material = "{}", travel = [5, 0], period = 25}}]
                source = [{{position = [5, 10], frequency = 0.08}}])",
                                                          material)),
                                  solvers());
            simulation.advance(600);
            EXPECT_NEAR(level_of(simulation, 0, 12), 0, 0.25) << edges << " " << material;
        }
    }
}

TEST_P(Level, StaysUnderRepeatedBursts) {
    for (const std::string_view keys : {"imposed = true, signal = 'packet', frequency = 0.07, cycles = 3",
                                        "imposed = true, signal = 'pulse', duration = 10",
                                        "signal = 'packet', envelope = 'sine', frequency = 0.11, cycles = 1.3"}) {
        Simulation simulation(
            square_tank(32, "'free'", fmt::format("source = [{{position = [20, 17], repeat = 70, {}}}]", keys)),
            solvers());
        simulation.advance(8000);
        EXPECT_NEAR(level_of(simulation, 0, 32), 0, 2) << keys;
    }
}

TEST_P(Level, StaysInAThickTankThatAFormulaStirs) {
    Scene scene = square_tank(32, "'free'", R"toml(
        source = [{position = [9, 13], signal = "formula", formula = "sin(0.3*t)", motion = "orbit", center = [16, 16], period = 200}])toml");
    scene.tank.damping = 1000;
    Simulation simulation(scene, solvers());
    simulation.advance(1500);
    EXPECT_LT(peak_of(tank_values(simulation)), 0.01);
}

using Wake = SolverTest;
ON_EACH_SOLVER(Wake);

TEST_P(Wake, NoWaveGetsThroughATravellingWall) {
    for (const std::string_view material : {"free", "fixed", "absorbing"}) {
        Simulation simulation(square_tank(32, "'absorbing'",
                                          fmt::format(R"(
            object = [{{shape = "line", points = [[10, -2], [12, 34]], material = "{}", travel = [12, 0], period = 80}}]
            source = [{{position = [4, 15], frequency = 0.07}}])",
                                                      material)),
                              solvers());
        simulation.advance(500);
        EXPECT_GT(peak_of(columns_of(simulation, 0, 10)), 0.3) << material;
        EXPECT_LT(peak_of(columns_of(simulation, 0, 10)), 3) << material;
        EXPECT_LT(peak_of(columns_of(simulation, 26, 32)), 1e-6) << material;
    }
}

TEST_P(Wake, AnOpenTankDrainsThoughThingsTravelInIt) {
    for (const std::string_view material :
         {"material = 'free'", "material = 'absorbing'", "material = 'medium', index = 4"}) {
        Simulation simulation(square_tank(32, "'absorbing'",
                                          fmt::format(R"(
            object = [{{shape = "rectangle", center = [32, 10], size = [19, 10], {}, travel = [0, 13], period = 19}}]
            poke = [{{position = [15, 17], radius = 2.5}}])",
                                                      material)),
                              solvers());
        simulation.advance(1500);
        EXPECT_LT(peak_of(tank_values(simulation)), 0.01) << material;
    }
}

TEST_P(Wake, ADraggedBarrierLeavesNeitherSawtoothNorSwell) {
    for (const std::string_view barrier : {"size = [4.5, 40]", "size = [2.4, 32], angle = 20, material = 'free'"}) {
        Simulation simulation(square_tank(64, "'absorbing'",
                                          fmt::format(R"(
            object = [{{shape = "rectangle", center = [32, 32], {}}}]
            source = [{{shape = "line", from = [6, 0], to = [6, 64], frequency = 0.067, stop = 200}}])",
                                                      barrier)),
                              solvers());
        simulation.advance(150);
        for (int hop = 0; hop <= 40; ++hop) {
            simulation.set("object.1.center.x", Value::of(36 + 15 * std::sin(0.55 * hop)));
            simulation.advance(4);
        }
        simulation.advance(6000);
        EXPECT_LT(peak_of(tank_values(simulation)), 0.005) << barrier;
    }
}

TEST_P(Wake, AWallUncoversRaisedWaterAcrossAPeriodicEdge) {
    Simulation simulation(square_tank(32, "'periodic'", R"(initial = {displacement = 3}
        object = [{shape = "rectangle", center = [2, 16], size = [4, 40], material = "free"}])"),
                          solvers());
    simulation.set("object.1.center.x", Value::of(4.0));
    simulation.advance(1);
    EXPECT_NEAR(mean_of(columns_of(simulation, 0, 2)), 3, 1e-5);
}

TEST_P(Wake, APacketThatIsOverStaysOverWhenTheClockIsRescaled) {
    Simulation simulation(
        square_tank(32, "'absorbing'",
                    "source = [{position = [16, 16], signal = 'packet', frequency = 0.08, cycles = 2}]"),
        solvers());
    simulation.advance(1000);
    simulation.set("tank.speed", Value::of(3e12));
    simulation.set("tank.speed", Value::of(1.0));
    simulation.advance(30);
    EXPECT_LT(peak_of(tank_values(simulation)), 1e-3);
}

TEST_P(Wake, ASlowDragLeavesTheFarFieldAlone) {
    for (const std::string_view material :
         {"material = 'fixed'", "material = 'free'", "material = 'medium', index = 2"}) {
        // The wall keeps the toy's own echo from the far room, so all that could reach it is a scaling of the whole
        // wave.
        const Scene scene = square_tank(64, "'absorbing'",
                                        fmt::format(R"(
            object = [{{shape = "circle", center = [12, 20], radius = 3, {}}}, {{shape = "line", points = [[32, -1], [32, 65]]}}]
            source = [{{position = [20, 32], frequency = 0.06}}, {{position = [44, 32], frequency = 0.06}}])",
                                                    material));
        Simulation dragged(scene, solvers());
        Simulation still(scene, solvers());
        for (int frame = 0; frame < 150; ++frame) {
            if (frame >= 50) dragged.set("object.1.center.y", Value::of(20 + 0.25 * (frame - 50)));
            dragged.advance(3);
        }
        still.advance(450);
        EXPECT_LT(mismatch(columns_of(dragged, 33, 64), columns_of(still, 33, 64)), 1e-3) << material;
    }
}

TEST_P(Wake, BurstsOfAnImposedLineAddNoMoreThanTheirOwnEnergy) {
    Simulation simulation(square_tank(32, "'fixed'", R"toml(
        initial = {displacement = "sin(2.5*x)*sin(pi*y/32)"}
        source = [{shape = "line", from = [7, 0], to = [7, 32], imposed = true, signal = "pulse", amplitude = 1e-9, duration = 2, repeat = 9}])toml"),
                          solvers());
    simulation.advance(9000);
    EXPECT_LT(peak_of(tank_values(simulation)), 2);
}

TEST_P(Wake, SourcesKeepTimeInATankThatIsRescaledToLight) {
    const auto light = [](Scene scene) {
        scene.tank.speed = 3e14;
        scene.sources[0].frequency = 1.5e13;
        return scene;
    };
    const Scene water = square_tank(32, "'absorbing'", "source = [{position = [16, 16], frequency = 0.05}]");
    Simulation rescaled(water, solvers());
    Simulation plain(water, solvers());
    rescaled.advance(333);
    rescaled.edit(light(water));
    rescaled.advance(300);
    plain.advance(633);
    EXPECT_LT(mismatch(tank_values(rescaled), tank_values(plain)), 1e-4);
    EXPECT_NEAR(rescaled.time(), 166.5, 1e-9);
}

}  // namespace
}  // namespace wavetank
