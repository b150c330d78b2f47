// Live edits of water, its hulls, and what it refuses.
#include <gmock/gmock.h>

#include "scene/toml/load.hpp"
#include "sim/accuracy.hpp"
#include "sim/grid/compile.hpp"
#include "support/random_scenes.hpp"
#include "support/solvers.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

using testing::HasSubstr;

/// Cells of 1 m, with a gravity of 1.
Scene sea_with(const std::string& tank, const std::string& rest) {
    return parse_scene(
        "tank = {wave = 'water', gravity = 1, viscosity = 0, surface_tension = 0, " + tank + "}\n" + rest, "sea.toml");
}

/// The amplitudes of the waves of 16 cells that go right and left in a periodic channel, from two looks at the surface.
std::array<double, 2> travelling_parts(Simulation& simulation, double depth) {
    const double k = 2 * pi / 16;
    const auto coefficient = [&] {
        std::complex<double> sum;
        const int columns = simulation.problem().grid.x.cells;
        const Patch row = simulation.field({0, 0, columns, 1});
        for (int i = 0; i < columns; ++i)
            sum += std::polar(2.0 / columns, -k * simulation.problem().grid.center(i, 0).x) * double{row.at(i, 0)};
        return sum;
    };
    const std::complex<double> first = coefficient();
    const double start = simulation.time();
    const double rate = std::sqrt(k * std::tanh(k * depth));
    simulation.advance(Simulation::unlimited, start + pi / (2 * rate));
    const std::complex<double> turn = std::polar(1.0, rate * (simulation.time() - start));
    const std::complex<double> left = (coefficient() - first / turn) / (turn - 1.0 / turn);
    return {std::abs(first - left), std::abs(left)};
}

/// What the surface has besides waves of 16 cells, as a root mean square.
double stray_height(Simulation& simulation) {
    const int columns = simulation.problem().grid.x.cells;
    const Patch row = simulation.field({0, 0, columns, 1});
    double squares = 0;
    for (int i = 0; i < columns; ++i) squares += std::pow(row.at(i, 0) + row.at((i + columns / 8) % columns, 0), 2) / 4;
    return std::sqrt(squares / columns);
}

using WaterEdit = SolverTest;
ON_EACH_SOLVER(WaterEdit);

TEST_P(WaterEdit, AWaveGoesOnItsWayThroughAChangeOfTheTank) {
    const Scene scene = sea_with("size = [64, 8], resolution = 64, depth = 24, edges = 'periodic'",
                                 "initial = {displacement = 'cos(pi*x/8)', velocity = 'sqrt(pi/8)*sin(pi*x/8)'}");
    for (const auto& [key, value, depth] :
         std::initializer_list<std::tuple<std::string, double, double>>{{"tank.damping", 1e-6, 24},
                                                                        {"tank.depth", 8, 8},
                                                                        {"tank.depth", 60, 60},
                                                                        {"tank.courant", 0.3, 24},
                                                                        {"tank.resolution", 96, 24}}) {
        SCOPED_TRACE(key + " " + std::to_string(value));
        Simulation simulation(scene, solvers());
        simulation.advance(100);
        simulation.set(key, Value::of(value));
        simulation.advance(300);
        const auto [right, left] = travelling_parts(simulation, depth);
        EXPECT_NEAR(right, 1, 0.05);
        EXPECT_LT(left, 0.04);
        EXPECT_LT(stray_height(simulation), 0.001);
    }
}

TEST_P(WaterEdit, AMembranesWaveIsKeptAsItBecomesWaterAndBack) {
    Simulation simulation(parse_scene("tank = {resolution = 64}\npoke = [{position = [5, 5], radius = 0.6}]"),
                          solvers());
    simulation.advance(20);
    for (const std::string kind : {"water", "membrane"}) {
        const std::vector<float> before = tank_values(simulation);
        simulation.set("tank.wave", Value::of(kind));
        EXPECT_EQ(simulation.problem().sea.has_value(), kind == "water");
        // A long wave has more energy on water, and an edit may add none.
        std::vector<float> after = tank_values(simulation);
        const float kept = std::ranges::max(after) / std::ranges::max(before);
        EXPECT_GT(kept, 0.75);
        for (float& value : after) value /= kept;
        EXPECT_LT(mismatch(after, before), 1e-5);
        simulation.advance(10);
        EXPECT_GT(mismatch(tank_values(simulation), before), 0.2);
    }
}

TEST_P(WaterEdit, DraggingAPlateOrAWallLeavesFarWavesAndTheLevelAlone) {
    for (const std::string material : {"material = 'medium', depth = 1", "material = 'free'"}) {
        SCOPED_TRACE(material);
        const Scene scene =
            sea_with("size = [160, 32], resolution = 160, depth = 16",
                     "source = [{shape = 'line', from = [70, 0], to = [70, 32], wavelength = 16, amplitude = 1}]\n"
                     "object = [{shape = 'circle', center = [30, 16], radius = 6, " +
                         material + "}]");
        Simulation still(scene, solvers());
        Simulation dragged(scene, solvers());
        for (int move = 0; move < 120; ++move) {
            if (move >= 100) dragged.set("object.1.center", Value::of(Vec2{30 + 0.5 * (move - 99), 16}));
            for (Simulation* simulation : {&still, &dragged}) simulation->advance(15);
        }
        const Rect far{100, 0, 160, 32};
        EXPECT_LT(mismatch(dragged.field(far).values, still.field(far).values), 0.03);
        for (Simulation* simulation : {&still, &dragged}) simulation->advance(GetParam() == "gl" ? 1000 : 6000);
        EXPECT_NEAR(dragged.read().level, still.read().level, 0.05);
    }
}

TEST_P(WaterEdit, AShoalThatIsPutUnderAWaveRaisesNoSpike) {
    Simulation simulation(sea_with("size = [64, 16], resolution = 64, depth = 12, edges = 'periodic'",
                                   "initial = {velocity = 'sqrt(pi/8)*sin(pi*x/8)'}\n"
                                   "object = [{shape = 'circle', center = [20, 8], radius = 6, material = 'medium'}]"),
                          solvers());
    simulation.set("object.1.depth", Value::of(0.002));
    for (int look = 0; look < 40; ++look) {
        simulation.advance(25);
        ASSERT_LT(std::abs(simulation.sample({20.5, 8.5})), 1.5) << "the wave is 1 high";
    }
}

TEST_P(WaterEdit, AWallThatGrowsAtTheShoreLeavesNearlyDryCellsAlone) {
    for (const std::string shore : {"40.500001", "40.503"}) {
        Simulation simulation(sea_with("size = [48, 32], resolution = 48, depth = '0.1*(" + shore + " - x)'",
                                       "poke = [{position = [38, 10], radius = 2, amplitude = 1}]\n"
                                       "object = [{shape = 'circle', center = [35, 20], radius = 5}]"),
                              solvers());
        simulation.advance(150);
        simulation.set("object.1.radius", Value::of(8.0));
        for (int look = 0; look < 8; ++look) {
            simulation.advance(GetParam() == "gl" ? 100 : 1000);
            ASSERT_LT(simulation.read().peak, 1) << shore;
        }
    }
}

TEST_P(WaterEdit, AFivefoldChangeOfDepthShiftsTheLevelOfAnOpenChannelLittle) {
    for (const double time : {60.0, 63.0}) {
        Simulation simulation(
            sea_with("size = [96, 8], resolution = 96, depth = 16, edges = {left = 'absorbing', right = 'absorbing'}",
                     "source = [{shape = 'line', from = [20, 0], to = [20, 8], frequency = 0.08, amplitude = 1}]"),
            solvers());
        simulation.advance(Simulation::unlimited, time);
        simulation.set("tank.depth", Value::of(3.0));
        simulation.advance(Simulation::unlimited, 200);
        double level = 0;
        for (int look = 0; look < 25; ++look) {
            simulation.advance(Simulation::unlimited, 200 + look);  // two periods in all
            level += simulation.sample({50, 4}) / 25;
        }
        EXPECT_LT(std::abs(level), 0.16) << time;
    }
}

TEST(WaterTiles, RebuildingSomeTilesGivesWhatCompilingAfreshDoes) {
    for (int seed = 1; seed <= 12; ++seed) {
        RandomScenes random(seed, WaveType::water);
        Scene scene = random.scene();
        scene.tank.depth = {.formula = "9 - x/5"};
        std::shared_ptr<const Problem> problem = compile(scene);
        for (int edit = 0; edit < 6; ++edit) {
            Scene next = scene;
            random.edit_objects(next);
            problem = recompile(next, std::exchange(scene, next), problem);
            const std::shared_ptr<const Problem> fresh = compile(scene);
            ASSERT_EQ(problem->dt, fresh->dt);
            for_each_cell(fresh->grid.all(), [&](int i, int j) {
                const BedRow* kept = problem->sea->row(i, j);
                const BedRow* made = fresh->sea->row(i, j);
                ASSERT_TRUE(kept == nullptr || made == nullptr ? kept == made : *kept == *made) << "seed " << seed;
            });
        }
    }
}

Simulation boat(const std::string& more) {
    return {sea_with("size = [96, 64], resolution = 96, depth = 12, edges = 'periodic'",
                     "source = [{shape = 'hull', position = [20, 32], size = [12, 8], draft = 0.5, " + more + "}]"),
            solvers_named("cpu")};
}

TEST(Hulls, OneAtRestPressesTheWaterDownByItsDraft) {
    Simulation simulation = boat("angle = 90");
    simulation.set("tank.damping", Value::of(0.1));
    simulation.advance(Simulation::unlimited, 150);
    const double level = simulation.sample({70, 5});
    EXPECT_NEAR(simulation.sample({20.5, 32.5}) - level, -0.5 * std::exp(-8 * (0.25 / 144 + 0.25 / 64)), 1e-3);
    EXPECT_NEAR(simulation.sample({20.5, 37.5}) - level, -0.5 * std::exp(-8 * (5.5 * 5.5 / 144 + 0.25 / 64)), 1e-3);
    // The water that it displaces, of which a twentieth goes into squeezing the levels.
    EXPECT_NEAR(level / (0.5 * pi * 12 * 8 / 8 / (96 * 64)), 0.95, 0.01);
}

TEST(Hulls, OneAtRestStaysStillThroughANewGrid) {
    Simulation simulation = boat("angle = 90");
    simulation.set("tank.depth", Value::of(3.0));
    simulation.set("tank.damping", Value::of(0.1));
    simulation.advance(Simulation::unlimited, 120);
    const double before = simulation.sample({20.5, 32.5});
    simulation.set("tank.edges", Value::of(std::string("free")));
    for (int look = 0; look < 50; ++look) {
        simulation.advance(5);
        ASSERT_NEAR(simulation.sample({20.5, 32.5}), before, 1e-3);
    }
}

TEST(Hulls, OneThatIsSentSomewhereSailsThereBowFirst) {
    Simulation simulation = boat("top_speed = 1.5");
    simulation.advance(100);
    simulation.set("source.1.position", Value::of(Vec2{20, 60}));
    double fastest = 0;
    for (Vec2 last{20, 32}; simulation.time() < 90; last = simulation.hulls()[0].position) {
        simulation.advance(1);
        fastest = std::max(fastest, length(simulation.hulls()[0].position - last) / simulation.problem().dt);
    }
    EXPECT_NEAR(fastest, 1.45, 0.05);
    EXPECT_LT(length(simulation.hulls()[0].position - Vec2{20, 60}), 0.01);
    EXPECT_NEAR(simulation.hulls()[0].heading.y, 1, 1e-6);
}

TEST(Hulls, ANewVelocityGoesOnFromWhereTheHullIs) {
    Simulation simulation = boat("velocity = [1, 0]");
    simulation.advance(Simulation::unlimited, 30);
    simulation.set("source.1.velocity", Value::of(Vec2{2, 0}));
    simulation.advance(Simulation::unlimited, 60);
    EXPECT_NEAR(simulation.hulls()[0].position.x, 20 + 30 + 60 - 96, 0.2);
}

TEST(Hulls, OneThatIsWiderThanAPeriodicTankTakesNoWaterFromIt) {
    Simulation simulation(
        sea_with("size = [96, 8], resolution = 96, depth = 6, edges = 'periodic'",
                 "source = [{shape = 'hull', position = [20, 2], size = [12, 40], draft = 0.1, velocity = [1, 0]}]"),
        solvers_named("cpu"));
    simulation.advance(4000);
    EXPECT_LT(std::abs(simulation.read().level), 0.004);
}

TEST(Hulls, OneWhoseVelocityGlidesTurnsWithIt) {
    Simulation simulation = boat("velocity = [1, 0]");
    simulation.replace_changes({{.time = 1, .key = "source.1.velocity", .value = Value::of(Vec2{0, 1}), .over = 40}});
    simulation.advance(Simulation::unlimited, 21);
    EXPECT_NEAR(simulation.hulls()[0].heading.y, std::sqrt(0.5), 0.01);
    EXPECT_LT(length(simulation.hulls()[0].position - Vec2{20 + 1 + 15, 32 + 5}), 0.1);
}

TEST(WaterInput, ATankWithoutWaterIsRefusedAtItsLine) {
    for (const std::string depth : {"0", "-3", "'-x'"}) {
        const Scene scene = parse_scene("[tank]\nwave = 'water'\ndepth = " + depth, "sea.toml");
        EXPECT_THAT([&] { compile(scene); },
                    testing::ThrowsMessage<InputError>(HasSubstr("sea.toml:3: the tank is all dry")));
    }
    const Scene canal = sea_with(
        "depth = 0",
        "object = [{shape = 'line', points = [[0, 5], [9, 5]], thickness = 1, material = 'medium', depth = 0.5}]");
    const std::shared_ptr<const Problem> problem = compile(canal);
    EXPECT_FALSE(problem->in_wall(100, 128));
    EXPECT_TRUE(problem->in_wall(100, 20));
}

TEST(WaterInput, AWavelengthIsThatAtTheSourcesDepth) {
    Simulation simulation(
        sea_with("size = [64, 8], resolution = 64, depth = 'x/4'", "source = [{position = [8.5, 4], wavelength = 20}]"),
        solvers_named("cpu"));
    const auto expected = [](double depth) { return std::sqrt(pi / 10 * std::tanh(pi / 10 * depth)) / (2 * pi); };
    EXPECT_NEAR(simulation.scene().sources[0].frequency, expected(8.5 / 4), 1e-7);
    simulation.set("tank.depth", Value::of(1.0));
    EXPECT_NEAR(simulation.scene().sources[0].frequency, expected(1), 1e-7);
}

TEST(WaterInput, AGlideToAWavelengthStartsFromTheOneThatTheSourceHas) {
    Simulation simulation(parse_scene("tank = {resolution = 64}\nsource = [{position = [5, 5]}]\n"
                                      "change = [{key = 'source.1.wavelength', value = 2, over = 4}]"),
                          solvers_named("cpu"));
    simulation.advance(Simulation::unlimited, 2);
    EXPECT_NEAR(simulation.scene().sources[0].frequency, 1 / (1 + simulation.time() / 4), 1e-9);
}

TEST(WaterInput, WarningsUseTheTrueWavelength) {
    const auto coarse = [](const std::string& more) {
        const Scene scene = sea_with("size = [64, 64], resolution = 64, depth = 40",
                                     "source = [{position = [9, 9], frequency = 0.1}]\n" + more);
        return find_coarse_wave(scene, *compile(scene), {});
    };
    EXPECT_FALSE(coarse("")) << "in deep water it is 15.9 m long";
    const auto over_plate =
        coarse("object = [{shape = 'circle', center = [40, 40], radius = 9, material = 'medium', depth = 0.25}]");
    EXPECT_NEAR(over_plate.value().cells, 4.92, 0.01);

    for (const auto& [wavelength, felt] : {std::pair(100, false), std::pair(900, true)}) {
        const Scene scene = sea_with("size = [64, 64], resolution = 64, depth = 'x < 20 ? 100 : 1000'",
                                     "source = [{position = [9, 9], wavelength = " + std::to_string(wavelength) + "}]");
        EXPECT_EQ(find_too_deep(scene, *compile(scene)).has_value(), felt);
    }
}

}  // namespace
}  // namespace wavetank
