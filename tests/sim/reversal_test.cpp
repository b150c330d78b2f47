// Probe arrays, and the waves that they play back.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <array>
#include <cmath>
#include <fstream>
#include <numeric>

#include "io/series.hpp"
#include "scene/toml/load.hpp"
#include "support/solvers.hpp"
#include "support/temp_dir.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// A drop off the centre of a ring of probes, in cells of 1 m. `tank` gives the kind of wave.
Scene drop_in_ring(const std::string& tank, const std::string& content = "") {
    return parse_scene(fmt::format(R"(tank = {{size = [72, 72], resolution = 72, edges = "absorbing", {}}}
        poke = [{{position = [30.5, 41.5], radius = 3, amplitude = 1}}]
        probe = [{{position = [9, 9]}}, {{name = "ring", shape = "ring", center = [36, 36], radius = 33, count = 80}}]
        {})",
                                   tank, content));
}

constexpr const char* scatterers = R"(object = [
    {shape = "circle", center = [47, 40], radius = 5, material = "free"},
    {shape = "line", points = [[14, 30], [26, 26]], thickness = 2},
    {shape = "circle", center = [34, 58], radius = 5, material = "medium", index = 1.6},
    {shape = "circle", center = [38, 22], radius = 4, material = "free"}])";

void play_now(Simulation& simulation) {
    simulation.set("probe.ring.play_at", Value::of(simulation.time()));
}

struct Focus {
    int step = 0;
    Vec2 place;
    double height = 0;
};

/// The highest crest in the next steps, which are counted from 1.
Focus focus_within(Simulation& simulation, int steps) {
    Focus focus;
    for (int step = 1; step <= steps; ++step) {
        simulation.advance(1);
        const Patch field = simulation.field(simulation.problem().grid.tank());
        for_each_cell(field.rect, [&](int i, int j) {
            if (field.at(i, j) > focus.height) focus = {step, simulation.problem().grid.center(i, j), field.at(i, j)};
        });
    }
    return focus;
}

/// Expects the drop to come back after that many more steps. Reading and sending between cells cost it 3 %.
void expect_drop_after(Simulation& simulation, int steps, double tolerance) {
    constexpr int margin = 20;
    simulation.advance(steps - margin);
    const Focus focus = focus_within(simulation, 2 * margin);
    EXPECT_EQ(focus.step, margin);
    EXPECT_LT(length(focus.place - Vec2{30.5, 41.5}), 0.6);
    EXPECT_NEAR(focus.height, 1, tolerance);
}

using Reversals = SolverTest;
ON_EACH_SOLVER(Reversals);

TEST_P(Reversals, ADropComesBackWhereAndWhenItFellInEachKindOfWave) {
    for (const auto& [tank, steps, tolerance] : {std::tuple{"wave = 'membrane'", 150, 0.035},
                                                 {"wave = 'sound'", 150, 0.035},
                                                 {"wave = 'light'", 150, 0.035},
                                                 {"wave = 'water', depth = 1", 1000, 0.09}}) {
        SCOPED_TRACE(tank);
        Simulation simulation(drop_in_ring(tank), solvers());
        simulation.advance(steps);
        play_now(simulation);
        expect_drop_after(simulation, steps, tolerance);
    }
}

TEST_P(Reversals, ItFindsItsWayBackThroughScatterersButNotWithoutThem) {
    Scene scene = drop_in_ring("courant = 0.5", scatterers);
    scene.probes[1].play_at = 200;
    Simulation simulation(scene, solvers());
    const std::vector<float> drop = tank_values(simulation);
    simulation.advance(400);
    Simulation cleared(simulation.state(), solvers());
    simulation.advance(400);
    EXPECT_LT(mismatch(tank_values(simulation), drop), 0.04);

    scene = cleared.scene();
    scene.objects.clear();
    cleared.edit(scene);
    cleared.advance(400);
    EXPECT_GT(mismatch(tank_values(cleared), drop), 0.35);
}

TEST_P(Reversals, ALineSendsAPlaneWaveBackAsItCameAndTimesItsGain) {
    for (const char* medium : {"speed = 1", "speed = 0.7, density = 5"}) {
        SCOPED_TRACE(medium);
        Simulation simulation(parse_scene(fmt::format(R"(
            tank = {{wave = "sound", speed = 1, density = 1, size = [200, 8], resolution = 200, courant = 0.5, edges = {}}}
            object = [{{shape = "rectangle", center = [100, 4], size = [300, 20], material = "medium", {}}}]
            source = [{{shape = "line", from = [20, 0], to = [20, 8], signal = "formula", formula = "{}"}}]
            probe = [{{position = [60, 4]}},
                     {{shape = "line", from = [100.5, 1], to = [100.5, 7], count = 4, play_at = 300, gain = -2}}])",
                                                      R"({left = "absorbing", right = "absorbing"})", medium,
                                                      "exp(-((t - 40)/10)^2) - 0.5*exp(-((t - 70)/14)^2)")),
                              solvers());
        std::vector<float> trace;
        simulation.record_probes([&](double /*time*/, std::span<const float> values) { trace.push_back(values[0]); });
        simulation.advance(1200);
        simulation.close_probes();
        std::vector<float> expected(trace.rend() - 601, trace.rend());
        for (float& value : expected) value *= -2;
        EXPECT_LT(mismatch({trace.begin() + 600, trace.end()}, expected), 0.007);
    }
}

TEST_P(Reversals, ATableOfTheProbesPlaysBackInACalmTank) {
    const TempDir folder;
    Scene scene = drop_in_ring("wave = 'light'");
    scene.probes[1].name = "=a, \"ring\"";
    Simulation first(scene, solvers());
    SeriesWriter table(folder / "heard.csv", probe_columns(scene));
    first.record_probes([&](double time, std::span<const float> values) { table.add(time, values); });
    first.advance(150);
    first.close_probes();
    table.commit();

    scene.pokes.clear();
    scene.probes[1].file = folder / "heard.csv";
    scene.probes[1].play_at = 10 * first.problem().dt;
    Simulation second(scene, solvers());
    expect_drop_after(second, 160, 0.035);
}

TEST_P(Reversals, TheTapeOutlastsEditsAndIsPartOfTheState) {
    Scene scene = drop_in_ring("courant = 0.5", R"(change = [
        {time = 30, key = "tank.resolution", value = 108}, {time = 110, key = "tank.resolution", value = 72},
        {time = 120, key = "probe.1.position", value = [20, 20]}])");
    scene.probes[1].play_at = 90;
    Simulation simulation(scene, solvers());
    std::vector<State> saved;
    for (const double time : {20, 60, 100}) {
        simulation.advance(Simulation::unlimited, time);
        saved.push_back(simulation.state());
    }
    simulation.advance(Simulation::unlimited, 180);
    EXPECT_NEAR(simulation.sample({30.5, 41.5}), 1, 0.04);
    const std::vector<float> expected = state_of(simulation);
    for (const State& state : saved) {
        simulation.restore(state);
        Simulation twin(state, solvers());
        twin.record_probes([](double /*time*/, std::span<const float> /*values*/) {});
        for (Simulation* again : {&simulation, &twin}) {
            while (!again->reached(180)) again->advance(7, 180);
            EXPECT_EQ(mismatch(state_of(*again), expected), 0);
        }
    }
}

TEST_P(Reversals, APlaybackThatIsMovedAndCutOffLeavesAClosedTankLevel) {
    Scene scene = drop_in_ring("courant = 0.5", R"(change = [
        {time = 80, key = "probe.ring.radius", value = 20}, {time = 88, key = "probe.ring.play_at", value = inf}])");
    scene.tank.edges = {};
    scene.probes[1].play_at = 60;
    Simulation simulation(scene, solvers());
    const auto level_after = [&](int steps) {
        simulation.advance(steps);
        const std::vector<float> values = tank_values(simulation);
        return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
    };
    const double early = level_after(400);
    EXPECT_NEAR(level_after(800), early, 1e-5);
}

TEST(ProbeArrays, EachPointReadsTheWaveWhereItIs) {
    const Scene scene = parse_scene(R"(initial = {displacement = "x + 100*y"}
        probe = [{name = "a", shape = "line", from = [1, 2], to = [5, 4], count = 3}, {name = "b", position = [7, 7]},
                 {name = "c", shape = "ring", center = [5, 5], radius = 2, count = 4},
                 {name = "d", shape = "line", from = [1, 1], to = [3, 1], count = 1}])");
    EXPECT_THAT(probe_columns(scene),
                testing::ElementsAre("a.1", "a.2", "a.3", "b", "c.1", "c.2", "c.3", "c.4", "d.1"));
    Simulation simulation(scene, solvers_named("cpu"));
    std::vector<float> row;
    simulation.record_probes([&](double /*time*/, auto values) { row.assign(values.begin(), values.end()); });
    simulation.close_probes();
    EXPECT_LT(mismatch(row, {201, 303, 405, 707, 507, 705, 503, 305, 102}), 1e-6);
}

TEST(ProbeArrays, ATapeKeepsItsLastRowsAndItsCopiesTheirOwn) {
    Tape tape(1);
    const auto add = [&](int from, int to) {
        for (int row = from; row < to; ++row) tape.add(row, std::array{static_cast<float>(row)}, 300);
    };
    add(0, 200);
    const Tape copy = tape;
    add(200, 5000);
    EXPECT_THAT(tape.rows(), testing::AllOf(testing::Ge(300), testing::Lt(600)));
    EXPECT_EQ(tape.value(tape.rows_before(4700), 0), 4700);
    EXPECT_EQ(copy.rows(), 200);
    EXPECT_EQ(copy.value(0, 0) + copy.value(199, 0), 199);
}

TEST(ProbeArrays, WhatCannotBePlayedIsRefusedOrWarnedOf) {
    const TempDir folder;
    const auto verdict = [&](const std::string& keys, const std::string& table = "") -> std::string {
        std::ofstream(folder / "t.csv") << table;
        try {
            Scene scene = parse_scene("[[probe]]\nname = 'p'\nshape = 'ring'\ncenter = [5, 4]\ncount = 2\n" + keys);
            scene.folder = (folder / "t.csv").parent_path();
            const Simulation simulation(scene, solvers_named("cpu"));
            return find_lost_playback(scene, simulation.problem().dt).value_or("fine");
        } catch (const InputError& error) {
            return error.what();
        }
    };
    const std::string plays = "radius = 1\nplay_at = 0\nfile = 't.csv'\n";
    const std::string rows = "0,1,2\n0.5,2,3\n1,3,4\n1.5,4,5\n";
    for (const auto& [keys, table, words] : std::initializer_list<std::array<std::string, 3>>{
             {"radius = 4.5", "", "does not fit in the tank"},
             {"radius = 1\nposition = [1, 1]", "", "position"},
             {"radius = 1\n[[probe]]\nname = 'p.2'\nposition = [1, 1]", "", "name of a point of an array"},
             {"radius = 1\nplay_at = 2\nlisten_from = 3", "", "plays nothing"},
             {"radius = 1\nplay_at = 1e6", "", "only the last"},
             {"radius = 1\nfile = 't.csv'", "time,p.1,p.2\n" + rows, "no play_at"},
             {plays, "time,p.1,p.2\n" + rows, "fine"},
             {plays, "Time,P.1,P.2\n" + rows, "fine"},
             {plays + "listen_from = 2", "time,p.1,p.2\n" + rows, "ends at 1.5 s"},
             {plays, "time,p.1,q.2\n" + rows, "no column \"p.2\""},
             {plays, "time (ms),p.1,p.2\n" + rows, "no column \"time\""},
             {plays, "time,p.1,p.2,p.3\n0,1,2,3\n1,1,2,3\n", "greater count"},
             {plays, "time,p.1,p.2\n" + rows + "1,0,0\n", "t.csv:6: the time 1 is not after 1.5"},
             {plays, "time,p.1,p.2\n" + rows + "2,1e9,0\n", "holds 1e+09"},
             {plays, rows, "one row of headings"}}) {
        EXPECT_THAT(verdict(keys, table), testing::HasSubstr(words));
    }
}

}  // namespace
}  // namespace wavetank
