// Changes to a running simulation.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include "scene/toml/load.hpp"
#include "sim/accuracy.hpp"
#include "sim/grid/compile.hpp"
#include "sim/warnings.hpp"
#include "support/random_scenes.hpp"
#include "support/solvers.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

auto summary_of(const Problem& problem) {
    return std::tuple(problem.dt, problem.least_index, problem.greatest_index, problem.damped_pml,
                      problem.level_can_drift, problem.pml_tiles);
}

int cells_that_differ(const Problem& a, const Problem& b) {
    const auto parts = [](const Cell& c) { return std::tuple(c.stiffness, c.loss, c.courant, c.pin, c.links); };
    int count = 0;
    for_each_cell(a.grid.all(), [&](int i, int j) { count += parts(a.cell(i, j)) != parts(b.cell(i, j)) ? 1 : 0; });
    return count;
}

TEST(Recompile, EqualsCompileAfterRandomEdits) {
    for (int seed = 1; seed <= 70; ++seed) {
        RandomScenes random(seed, seed <= 60 ? WaveType::membrane : WaveType::sound);
        Scene scene = random.scene();
        scene.tank.resolution *= 2;  // so that most edits leave some tiles alone
        std::shared_ptr<const Problem> problem = compile(scene);
        for (int edit = 0; edit < 15; ++edit) {
            SCOPED_TRACE(fmt::format("seed {}, edit {}", seed, edit));
            const Scene before = scene;
            edit % 5 == 4 ? random.edit(scene) : random.edit_objects(scene);
            problem = recompile(scene, before, problem);
            const std::shared_ptr<const Problem> fresh = compile(scene);
            ASSERT_TRUE(problem->grid == fresh->grid);
            ASSERT_EQ(summary_of(*problem), summary_of(*fresh));
            ASSERT_EQ(cells_that_differ(*problem, *fresh), 0);
        }
    }
}

TEST(Recompile, ANewSpeedOrDampingChangesOnlyTheLosses) {
    for (int seed = 1; seed <= 40; ++seed) {
        RandomScenes random(seed);
        Scene scene = random.scene();
        std::shared_ptr<const Problem> problem = compile(scene);
        for (const auto& [speed, damping] : {std::pair(1.7, 0.0), {0.3, 0.0}, {0.3, 0.4}, {2.0, 1e9}, {1.0, 0.0}}) {
            SCOPED_TRACE(fmt::format("seed {}, speed {}, damping {}", seed, speed, damping));
            const Scene before = scene;
            scene.tank.speed = speed;
            scene.tank.damping = damping;
            const std::shared_ptr<const Problem> old = std::exchange(problem, recompile(scene, before, problem));
            const std::shared_ptr<const Problem> fresh = compile(scene);
            ASSERT_EQ(summary_of(*problem), summary_of(*fresh));
            ASSERT_EQ(cells_that_differ(*problem, *fresh), 0);
            const auto arrays = [](const Tile& tile) { return tile.medium != nullptr; };
            ASSERT_TRUE(std::ranges::equal(problem->tiles, fresh->tiles, {}, arrays, arrays));
            ASSERT_TRUE(std::ranges::equal(problem->tiles, old->tiles, {}, &Tile::links, &Tile::links));
        }
    }
}

TEST(Compile, TheTilesAlongALayerShareTheirMedium) {
    const auto problem = compile(parse_scene(R"(tank.edges = "absorbing")"));
    ASSERT_NE(problem->tile(0, 3).medium, nullptr);
    EXPECT_EQ(problem->tile(0, 3).medium, problem->tile(0, 9).medium);
    EXPECT_EQ(problem->tile(3, 0).medium, problem->tile(9, 0).medium);
}

/// The links whose two cells weigh them differently, which would break the conservation of energy.
int lopsided_links(const Problem& problem) {
    int count = 0;
    for_each_cell(problem.grid.all(), [&](int i, int j) {
        const Cell here = problem.cell(i, j);
        for (std::size_t side = 0; side < neighbors.size() && !here.is_wall(); ++side) {
            const Axis::Image x = problem.grid.x.image(i + neighbors[side][0]);
            const Axis::Image y = problem.grid.y.image(j + neighbors[side][1]);
            if (x.reflected || y.reflected) continue;
            const Cell there = problem.cell(x.cell, y.cell);
            if (here.links[side] != (there.is_wall() ? 0 : there.links[side ^ 1U])) ++count;
        }
    });
    return count;
}

TEST(Compile, EveryLinkIsTheSameFromBothEnds) {
    for (int seed = 1; seed <= 1650; ++seed) {
        const WaveType wave = seed <= 1500 ? WaveType::membrane : WaveType::sound;
        EXPECT_EQ(lopsided_links(*compile(RandomScenes(seed, wave).scene())), 0) << "seed " << seed;
    }
}

Scene pulse_scene(int resolution, double radius) {
    return {.tank = {.resolution = resolution}, .pokes = {{.position = {4.3, 5.2}, .radius = radius}}};
}

/// Volume, weighted as the step conserves it, in cells of open water.
double volume_of(Simulation& simulation) {
    const Problem& problem = simulation.problem();
    const Patch u = simulation.field(problem.grid.all());
    double sum = 0;
    for_each_cell(u.rect, [&](int i, int j) {
        if (!problem.cell(i, j).is_wall()) sum += u.at(i, j) / problem.cell(i, j).stiffness;
    });
    return sum * std::pow(simulation.scene().tank.courant, 2);
}

using Edits = SolverTest;
ON_EACH_SOLVER(Edits);

TEST_P(Edits, ASpeedChangeNeverTouchesTheState) {
    Simulation simulation(load_scene(EVERYTHING_SCENE), solvers());
    simulation.advance(20);
    const std::vector<float> state = state_of(simulation);
    const double time = simulation.time();
    const double stride = simulation.problem().dt * simulation.scene().tank.speed;
    for (const double speed : {3.7, 0.013, 1.1}) {
        simulation.set("tank.speed", Value::of(speed));
        EXPECT_EQ(mismatch(state_of(simulation), state), 0);
        EXPECT_EQ(simulation.time(), time);
        EXPECT_DOUBLE_EQ(simulation.problem().dt * speed, stride);
    }
}

TEST_P(Edits, AResolutionChangeKeepsTheWave) {
    // Each pair of step counts reaches the same time on the two grids.
    for (const auto [from, to, steps_before, steps_after] : {std::array{200, 300, 20, 30}, {300, 200, 30, 20}}) {
        Simulation changed(pulse_scene(from, 0.5), solvers());
        Simulation steady(pulse_scene(to, 0.5), solvers());
        changed.advance(steps_before);
        changed.set("tank.resolution", Value::of(static_cast<double>(to)));
        changed.advance(2L * steps_after);
        steady.advance(3L * steps_after);
        EXPECT_NEAR(changed.time(), steady.time(), 1e-12);
        EXPECT_LT(mismatch(tank_values(changed), tank_values(steady)), 0.006) << from << " to " << to;
    }
}

TEST_P(Edits, AResolutionChangeKeepsTheWaveThatIsLeaving) {
    Scene scene{
        .tank = {.resolution = 100, .edges = {Edge::absorbing, Edge::absorbing, Edge::absorbing, Edge::absorbing}},
        .sources = {{.name = "hum", .position = {4, 5}, .frequency = 0.4}}};
    Simulation changed(scene, solvers());
    scene.tank.resolution = 125;
    Simulation steady(scene, solvers());
    changed.advance(200);
    changed.edit(scene);
    steady.advance(250);
    for (int reading = 0; reading < 5; ++reading) {
        changed.advance(100);
        steady.advance(100);
        EXPECT_LT(mismatch(tank_values(changed), tank_values(steady)), 0.05) << "at step " << steady.steps();
    }
}

TEST_P(Edits, ACourantChangeKeepsTheWave) {
    Simulation changed(pulse_scene(200, 0.5), solvers());
    Simulation steady(pulse_scene(200, 0.5), solvers());
    changed.advance(20);
    changed.set("tank.courant", Value::of(0.2));
    changed.advance(60);
    changed.set("tank.courant", Value::of(0.6));
    changed.advance(20);
    steady.advance(60);
    EXPECT_NEAR(changed.time(), steady.time(), 1e-12);
    EXPECT_LT(mismatch(tank_values(changed), tank_values(steady)), 0.003);
}

/// Edits at every frame, checks that the energy never rises, and returns the share of it that is left.
template <class Edit>
double energy_left(Simulation& simulation, int frames, Edit edit) {
    simulation.advance(60);
    const double start = simulation.read().energy;
    double most = 0;
    for (int frame = 0; frame < frames; ++frame) {
        edit(frame);
        simulation.advance(3);
        most = std::max(most, simulation.read().energy);
    }
    EXPECT_LE(most, start * 1.0001);
    return simulation.read().energy / start;
}

TEST_P(Edits, DraggingNeitherPumpsNorDrains) {
    for (const Material material : {Material::fixed, Material::free, Material::medium}) {
        SCOPED_TRACE(fmt::format("material {}", static_cast<int>(material)));
        Scene scene = pulse_scene(64, 0.5);
        scene.objects = {{.name = "toy", .center = {7, 5}, .material = material, .index = {.constant = 2}}};
        Simulation shaken(scene, solvers());
        energy_left(shaken, 300, [&](int frame) {
            shaken.set("object.toy.center", Value::of(Vec2{5 + 2 * std::sin(0.9 * frame), 5}));
        });
        Simulation eased(scene, solvers());
        const auto ease = [&](int frame) { eased.set("object.toy.center", Value::of(Vec2{7, 5 + 0.02 * frame})); };
        EXPECT_GT(energy_left(eased, 100, ease), 0.7);
    }
}

TEST_P(Edits, AFreeWallSlidesThroughRaisedWaterWithoutARipple) {
    Scene scene{.tank = {.resolution = 64},
                .initial = {.displacement = {.constant = 3}},
                .objects = {{.name = "toy", .center = {7, 5}, .material = Material::free}}};
    Simulation simulation(scene, solvers());
    for (const Vec2 center : {Vec2{6.9, 5}, {6, 4}, {2, 9.5}, {5, 5}}) {
        simulation.set("object.toy.center", Value::of(center));
        simulation.advance(5);
        const Patch u = simulation.field(simulation.problem().grid.tank());
        for_each_cell(u.rect, [&](int i, int j) {
            if (simulation.problem().cell(i, j).is_wall()) return;
            ASSERT_NEAR(u.at(i, j), 3, 1e-5);
        });
    }
}

TEST_P(Edits, AResolutionChangeKeepsTheWaveBesideAFreeWall) {
    Scene scene{.tank = {.resolution = 96},
                .initial = {.displacement = {.formula = "2 + cos(pi*x/10)"}},
                .objects = {{.center = {7, 5}, .material = Material::free}}};
    Simulation changed(scene, solvers());
    scene.tank.resolution = 141;
    changed.edit(scene);
    Simulation fresh(scene, solvers());
    EXPECT_LT(mismatch(tank_values(changed), tank_values(fresh)), 0.02);
}

TEST_P(Edits, WigglingSlidersNeitherPumpsNorDrains) {
    const std::vector<std::tuple<std::string, double, double>> sliders{
        {"tank.speed", 0.3, 3}, {"tank.courant", 0.3, 0.707}, {"object.lens.index", 0.9, 1.1}};
    for (const auto& slider : sliders) {
        SCOPED_TRACE(std::get<0>(slider));
        Scene scene = pulse_scene(64, 0.7);
        scene.objects = {{.name = "lens", .center = {7, 5}, .material = Material::medium}};
        const auto wiggled = [&](double pace) {
            Simulation simulation(scene, solvers());
            return energy_left(simulation, 230, [&](int frame) {
                const auto& [key, low, high] = slider;
                simulation.set(key, Value::of(std::lerp(low, high, (1 + std::sin(pace * frame)) / 2)));
            });
        };
        wiggled(0.7);
        EXPECT_GT(wiggled(0.05), 0.7);
    }
}

TEST_P(Edits, PokesByEdgesAndWallsKeepTheLevel) {
    Scene scene{.tank = {.resolution = 64, .edges = {.bottom = Edge::periodic, .top = Edge::periodic}},
                .objects = {{.center = {5, 5}, .material = Material::free},
                            {.center = {8, 2}, .material = Material::medium, .index = {.constant = 2}}}};
    for (const Vec2 position : {Vec2{0.3, 5}, {9.7, 9.9}, {3.8, 5}, {5, 5.7}, {7.1, 2}}) {
        SCOPED_TRACE(fmt::format("at {}, {}", position.x, position.y));
        Simulation kept(scene, solvers());
        Simulation plain(scene, solvers());
        kept.poke({.position = position, .radius = 0.4, .keep_level = true});
        plain.poke({.position = position, .radius = 0.4});
        EXPECT_GT(kept.read().peak, 0.1);
        EXPECT_GT(std::abs(volume_of(plain)), 0.1);
        kept.advance(200);
        EXPECT_NEAR(volume_of(kept), 0, 2e-3);
    }
}

TEST_P(Edits, AFailedEditChangesNothing) {
    const Scene scene = load_scene(EVERYTHING_SCENE, std::vector<std::string>{"tank.resolution=67"});
    const SolverFactory choosy = [](const std::shared_ptr<const Problem>& problem) {
        if (problem->grid.x.cells > 100) throw InputError("too large");
        return solvers()(problem);
    };
    Simulation tried(scene, choosy);
    Simulation spared(scene, choosy);
    tried.advance(10);
    const Scene before = tried.scene();

    Scene bad_index = before;
    bad_index.objects.front().index.formula = "sqrt(5 - x)";
    Scene bad_signal = before;
    bad_signal.tank.courant = 0.3;
    bad_signal.sources.front().signal = Signal::formula;
    bad_signal.sources.front().formula = "sin(";
    EXPECT_THROW(tried.edit(bad_index), InputError);
    EXPECT_THROW(tried.edit(bad_signal), InputError);
    EXPECT_THROW(tried.set("tank.courant", Value::of(0.8)), InputError);
    EXPECT_THROW(tried.set("tank.resolution", Value::of(200.0)), InputError);
    EXPECT_THROW(tried.switch_solver([](const auto&) -> std::unique_ptr<Solver> { throw Error("no device"); }), Error);

    EXPECT_TRUE(tried.scene() == before);
    tried.advance(50);
    spared.advance(60);
    EXPECT_EQ(tried.time(), spared.time());
    EXPECT_EQ(mismatch(state_of(tried), state_of(spared)), 0);
}

std::optional<CoarseWave> coarse_wave(const Scene& scene) {
    return find_coarse_wave(scene, *compile(scene), scene.changes);
}

TEST(Accuracy, FindsTheFrequencyOfAFormula) {
    Scene scene{.tank = {.resolution = 100},
                .sources = {{.position = {5, 5}, .signal = Signal::formula, .formula = "sin(4*pi*t)"}}};
    EXPECT_NEAR(coarse_wave(scene).value_or(CoarseWave{}).cells, 5, 0.01);
    scene.sources[0].formula = "sin(pi*t)";
    EXPECT_FALSE(coarse_wave(scene));
}

TEST(Accuracy, NamesASourceInsideAWall) {
    Scene scene{.objects = {{.center = {5, 5}}}, .sources = {{.name = "hum", .position = {5, 5}}}};
    EXPECT_THAT(find_walled_in(scene, *compile(scene)), testing::Optional(testing::HasSubstr("hum")));
    scene.objects[0].invert = true;
    EXPECT_FALSE(find_walled_in(scene, *compile(scene)));
}

TEST(Accuracy, NamesTheLeastResolutionThatGivesTenCells) {
    const Scene fine{.tank = {.resolution = 100}, .sources = {{.name = "hum", .position = {5, 5}, .frequency = 1}}};
    EXPECT_FALSE(coarse_wave(fine));

    // Each halves the wavelength.
    std::vector<Scene> halved(5, fine);
    halved[0].sources[0].frequency = 2;
    halved[1].sources[0].signal = Signal::chirp;
    halved[2].sources[0].velocity = {0.3, 0.4};
    halved[3].objects = {{.center = {2, 2}, .material = Material::medium, .index = {.constant = 2}}};
    halved[4].changes = {{.time = 1, .key = "tank.speed", .value = Value::of(0.5)}};
    for (Scene& scene : halved) {
        SCOPED_TRACE(&scene - halved.data());
        const std::optional<CoarseWave> wave = coarse_wave(scene);
        ASSERT_TRUE(wave);
        EXPECT_NEAR(wave->cells, 5, 1e-6);
        EXPECT_THAT(wave->message(), testing::AllOf(testing::HasSubstr("hum"), testing::HasSubstr("resolution 200 ")));
        scene.tank.resolution = wave->resolution - 1;
        EXPECT_TRUE(coarse_wave(scene));
        scene.tank.resolution = wave->resolution;
        EXPECT_FALSE(coarse_wave(scene));
    }
}

}  // namespace
}  // namespace wavetank
