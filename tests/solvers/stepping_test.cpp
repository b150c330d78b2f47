// However the steps are batched, split or shared out, the wave is the same.
#include <fmt/format.h>
#include <hwy/targets.h>

#include <tuple>
#include <utility>

#include "gl/loader.hpp"
#include "scene/toml/load.hpp"
#include "sim/grid/compile.hpp"
#include "solvers/cpu/cpu_solver.hpp"
#include "solvers/gl/tile_table.hpp"
#include "solvers/gl/tuning.hpp"
#include "support/random_scenes.hpp"
#include "support/solvers.hpp"

namespace wavetank {
namespace {

constexpr std::array<Edges, 6> edge_mixes{{{Edge::free, Edge::free, Edge::free, Edge::free},
                                           {Edge::fixed, Edge::fixed, Edge::fixed, Edge::fixed},
                                           {Edge::periodic, Edge::periodic, Edge::periodic, Edge::periodic},
                                           {Edge::absorbing, Edge::absorbing, Edge::absorbing, Edge::absorbing},
                                           {Edge::periodic, Edge::periodic, Edge::fixed, Edge::absorbing},
                                           {Edge::absorbing, Edge::free, Edge::periodic, Edge::periodic}}};

/// A simulation with its probes, and its intensity if that is wanted, recorded from the start.
class Recording {
public:
    Recording(const Scene& scene, SolverFactory factory, bool average = true) : simulation(scene, std::move(factory)) {
        simulation.record_probes([this](double time, std::span<const float> values) {
            times_.push_back(time);
            samples_.insert(samples_.end(), values.begin(), values.end());
        });
        if (average) simulation.average_from(0);
    }

    void expect_same_as(Recording& expected, double tolerance = 0) {
        simulation.close_probes();
        expected.simulation.close_probes();
        EXPECT_LE(mismatch(state_of(simulation), state_of(expected.simulation)), tolerance);
        EXPECT_LE(mismatch(samples_, expected.samples_), tolerance);
        EXPECT_EQ(times_, expected.times_);
        EXPECT_EQ(std::ssize(times_), simulation.steps() + 1);
        const Rect tank = simulation.problem().grid.tank();
        if (const auto intensity = expected.simulation.intensity(tank)) {
            EXPECT_LE(mismatch(simulation.intensity(tank).value().values, intensity->values), tolerance);
        }
    }

    Simulation simulation;

private:
    std::vector<double> times_;
    std::vector<float> samples_;
};

Scene everything(int resolution) {
    Scene scene = load_scene(EVERYTHING_SCENE);
    scene.tank.resolution = resolution;
    return scene;
}

/// Water with a flat stretch, a shore, walls, a hull and sources. It has a surface pass if `tension` is not 0.
Scene coast(int columns, int rows, Edges edges, double tension) {
    Scene scene = parse_scene(fmt::format(R"toml(
        tank = {{wave = "water", size = [1, {}], resolution = {}, depth = "min(0.1, 0.9 - x)", damping = 0.1, surface_tension = {}, viscosity = {}}}
        object = [{{shape = "circle", center = [0.7, 0.2], radius = 0.1}},
                  {{shape = "line", points = [[0.6, 0.5], [0.8, 0.45]], material = "absorbing"}}]
        source = [{{position = [0.3, 0.1], frequency = 4, velocity = [0.2, 0]}},
                  {{shape = "hull", position = [0.02, 0.05], size = [0.2, 0.1], draft = 20, velocity = [0.3, 0.1]}}]
        probe = [{{position = [0.3, 0.2]}}, {{position = [0.1, 0.7]}}]
        initial = {{displacement = "0.01*sin(21*x + 8*y*y)"}})toml",
                                          1.0 * rows / columns, columns, tension, 1e-4 * tension));
    scene.tank.edges = edges;
    return scene;
}

using Stepping = SolverTest;
ON_EACH_SOLVER(Stepping);

TEST_P(Stepping, SingleStepsEqualOneBatch) {
    constexpr int steps = 131;
    for (const Edges& edges : edge_mixes) {
        for (const auto [columns, rows] : {std::array{67, 49}, {11, 9}, {8, 33}, {10, 8}}) {
            SCOPED_TRACE(fmt::format("{} x {}, edge mix {}", columns, rows, &edges - edge_mixes.data()));
            Scene scene = everything(columns);
            scene.tank.size.y = rows * scene.tank.cell();
            scene.tank.edges = edges;
            Recording batch(scene, solvers());
            Recording single(scene, solvers());
            batch.simulation.advance(steps);
            for (int step = 0; step < steps; ++step) single.simulation.advance(1);
            single.expect_same_as(batch);
        }
    }
}

TEST_P(Stepping, SoTheyDoWhileSourcesGlide) {
    constexpr int steps = 90;
    for (const std::string_view edges : {"free", "absorbing"}) {
        for (const bool imposed : {false, true}) {
            SCOPED_TRACE(fmt::format("{} edges, imposed {}", edges, imposed));
            const Scene scene = parse_scene(fmt::format(R"toml(
                tank = {{size = [60, 40], resolution = 60, edges = "{}"}}
                source = [{{name = "bar", shape = "line", from = [9, 0], to = [9, 40], frequency = 0.1, imposed = {}}},
                          {{name = "dot", position = [30, 20], frequency = 0.1, velocity = [0.1, 0]}}]
                probe = [{{position = [20, 22]}}]
                change = [{{time = 3, key = "source.bar.steer", value = 30, over = 30}},
                          {{time = 9, key = "source.dot.frequency", value = 0.15, over = 35}}])toml",
                                                        edges, imposed));
            Recording batch(scene, solvers());
            Recording single(scene, solvers());
            batch.simulation.advance(steps);
            for (int step = 0; step < steps; ++step) single.simulation.advance(1);
            single.expect_same_as(batch);
        }
    }
}

TEST(LineSources, OneThatIsEditedBeforeItStartsActsAsIfWrittenSo) {
    const Scene before = parse_scene(R"toml(
        tank = {size = [60, 40], resolution = 60, edges = "absorbing"}
        source = [{shape = "line", from = [9, 0], to = [9, 30], frequency = 0.1, steer = 5, start = 1}])toml");
    for (const auto& [key, value] : {std::pair("steer", 20.0), {"taper", 0.5}, {"to.x", 14}, {"from.y", 3}}) {
        SCOPED_TRACE(key);
        Simulation edited(before, solvers_named("cpu"));
        edited.set(fmt::format("source.1.{}", key), Value::of(value));
        Simulation fresh(edited.scene(), solvers_named("cpu"));
        edited.advance(60);
        fresh.advance(60);
        EXPECT_EQ(state_of(edited), state_of(fresh));
    }
}

TEST_P(Stepping, SoTheyDoInWaterOnEitherSolver) {
    constexpr int steps = 67;
    for (const Edges& edges : edge_mixes) {
        for (const auto [columns, rows, tension] : {std::array{67, 49, 1}, {67, 49, 0}, {10, 8, 1}}) {
            SCOPED_TRACE(
                fmt::format("{} x {}, tension {}, edge mix {}", columns, rows, tension, &edges - edge_mixes.data()));
            const Scene scene = coast(columns, rows, edges, tension);
            Recording batch(scene, solvers());
            Recording single(scene, solvers());
            Recording processor(scene, solvers_named("cpu"));
            batch.simulation.advance(steps);
            processor.simulation.advance(steps);
            for (int step = 0; step < steps; ++step) {
                single.simulation.advance(1);
                if (step == 30) single.simulation.switch_solver(solvers());
                if (step == 40) std::ignore = single.simulation.read();
            }
            EXPECT_EQ(state_of(single.simulation), state_of(batch.simulation));
            const double energy = processor.simulation.read().energy;
            EXPECT_NEAR(batch.simulation.read().energy, energy, 1e-4 * energy);
            batch.expect_same_as(processor, 1e-4);
        }
    }
}

TEST_P(Stepping, ASwitchToTheSameKindOfSolverChangesNoBit) {
    Recording steady(everything(67), solvers(), false);
    Recording switched(everything(67), solvers(), false);
    steady.simulation.advance(120);
    switched.simulation.advance(61);
    switched.simulation.switch_solver(solvers());
    switched.simulation.advance(59);
    switched.expect_same_as(steady);
}

TEST_P(Stepping, ASwitchToTheOtherSolverKeepsTheWaveAndTheRecords) {
    const std::string other = GetParam() == "gl" ? "cpu" : "gl";
    Recording steady(everything(67), solvers());
    Recording switched(everything(67), solvers());
    steady.simulation.advance(61);
    switched.simulation.advance(61);
    switched.simulation.switch_solver(solvers_named(other));
    EXPECT_EQ(switched.simulation.backend(), other);
    EXPECT_EQ(mismatch(state_of(switched.simulation), state_of(steady.simulation)), 0);
    steady.simulation.advance(59);
    switched.simulation.advance(59);
    switched.expect_same_as(steady, 1e-5);
}

TEST(BackEnds, AgreeOnTravelAndImposedSourcesHoweverTheyAreBatched) {
    constexpr int steps = 60;
    for (int seed = 1; seed <= 8; ++seed) {
        SCOPED_TRACE(fmt::format("seed {}", seed));
        RandomScenes random(seed);
        Scene scene = random.scene();
        random.stir(scene, 1);
        Simulation batch(scene, solvers_named("cpu"));
        Simulation single(scene, solvers_named("cpu"));
        Simulation gl(scene, solvers_named("gl"));
        batch.advance(steps);
        gl.advance(steps);
        for (int step = 0; step < steps; ++step) single.advance(1);
        EXPECT_EQ(state_of(single), state_of(batch));
        EXPECT_LE(mismatch(state_of(gl), state_of(batch)), 1e-4);
    }
}

TEST(Threads, AnyNumberGivesTheSameBits) {
    for (const Edges& edges : edge_mixes) {
        Scene scene = everything(613);
        scene.tank.edges = edges;
        Recording alone(scene, cpu_solver_factory(1));
        alone.simulation.advance(75);
        for (const int threads : {2, 3, 7}) {
            SCOPED_TRACE(fmt::format("{} threads, edge mix {}", threads, &edges - edge_mixes.data()));
            Recording shared(scene, cpu_solver_factory(threads));
            shared.simulation.advance(75);
            shared.expect_same_as(alone);
        }
    }
}

TEST(Threads, InWaterToo) {
    for (const Edges& edges : edge_mixes) {
        const auto mix = &edges - edge_mixes.data();
        const Scene scene = coast(149, 260, edges, mix == 0 || mix == 5 ? 0 : 0.072);
        Recording alone(scene, cpu_solver_factory(1));
        alone.simulation.advance(75);
        for (const int threads : {2, 7}) {
            SCOPED_TRACE(fmt::format("{} threads, edge mix {}", threads, mix));
            Recording shared(scene, cpu_solver_factory(threads));
            shared.simulation.advance(75);
            shared.expect_same_as(alone);
        }
    }
}

void expect_same_on_every_instruction_set(const Scene& scene) {
    Simulation best(scene, cpu_solver_factory(1));
    best.advance(200);
    const double energy = best.read().energy;
    for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
        hwy::SetSupportedTargetsForTest(target);
        SCOPED_TRACE(simd_target());
        EXPECT_EQ(simd_target(), hwy::TargetName(target));
        Simulation other(scene, cpu_solver_factory(1));
        other.advance(200);
        EXPECT_LT(mismatch(tank_values(other), tank_values(best)), 1e-5);
        EXPECT_NEAR(other.read().energy, energy, 1e-5 * energy);
    }
    hwy::SetSupportedTargetsForTest(0);
}

TEST(InstructionSets, EveryOneThatThisProcessorHasGivesTheSameWave) {
    expect_same_on_every_instruction_set(everything(131));
    expect_same_on_every_instruction_set(coast(90, 70, edge_mixes[3], 0.072));
}

/// Sources, probes and objects keep to one corner, so that the rest of the tank can be fused.
constexpr int busy_cells = 48;
constexpr std::string_view mostly_clear_scene = R"toml(
    object = [{shape = "circle", center = [30, 30], radius = 7},
              {shape = "line", points = [[0, 12], [20, 3]], material = "absorbing"},
              {shape = "circle", center = [12, 35], radius = 8, material = "medium", index = 2}]
    source = [{position = [46.2, 46.7], frequency = 0.1}, {shape = "line", from = [44, 0], to = [40, 20], frequency = 0.1},
              {position = [40, 44], frequency = 0.1, imposed = true}]
    probe = [{name = "a", position = [46, 40]}, {name = "b", position = [2, 45]}]
    tank = {size = [403, 386], resolution = 403, damping = 0.002}
    initial = {displacement = "sin(0.31*x + 0.002*y*y) * cos(0.23*y)"}
)toml";

bool is_worth_fusing(const Problem& problem, int steps) {
    const Grid& grid = problem.grid;
    std::vector<bool> busy;
    for_each_cell({0, 0, grid.x.tiles(), grid.y.tiles()}, [&](int column, int row) {
        const Rect tile = grid.tile(column, row);
        // Across a periodic edge, the line source also touches the last row.
        const bool low = tile.y0 < grid.y.before + busy_cells || tile.y1 == grid.y.total();
        busy.push_back(low && tile.x0 < grid.x.before + busy_cells);
    });
    TileTable table(problem);
    const TileTable::Split& split = table.split(problem, busy, steps);
    return split.fused.count > 0 && 2 * split.single.count <= table.open().count;
}

TEST(LostContext, NoNumbersAreReadFromIt) {
    const std::shared_ptr<const Problem> problem = compile({.tank = {.resolution = 32}});
    const std::unique_ptr<Solver> solver = solvers_named("gl")(problem);
    solver->watch(std::array{problem->grid.index(5, 5)});
    Drive drive;
    drive.end_step();
    solver->advance(drive);
    const auto real = std::exchange(glad_glGetError, []() -> GLenum { return 0x0507; });
    EXPECT_THROW(std::ignore = solver->take_samples(true), gl::ContextLost);
    glad_glGetError = real;
}

TEST(KernelShapes, EveryCandidateGivesTheSameBits) {
    std::vector<KernelShape> shapes;
    for (const bool software : {true, false}) {
        std::ranges::copy(candidate_shapes({.software = software}), std::back_inserter(shapes));
    }
    ASSERT_EQ(shapes.front().fused, 1);
    const auto run = [](Recording& recording) {
        // Neither is a multiple of the steps fused, so single steps come between the passes.
        for (const int steps : {9, 10}) recording.simulation.advance(steps);
    };
    for (const Edges& edges : edge_mixes) {
        Scene scene = parse_scene(mostly_clear_scene);
        scene.tank.edges = edges;
        Recording plain(scene, gl_solvers(shapes.front()), false);
        run(plain);
        for (const KernelShape shape : std::span(shapes).subspan(1)) {
            SCOPED_TRACE(fmt::format("{}, edge mix {}", shape.describe(), &edges - edge_mixes.data()));
            Recording shaped(scene, gl_solvers(shape), false);
            ASSERT_TRUE(shape.fused == 1 || is_worth_fusing(shaped.simulation.problem(), shape.fused));
            run(shaped);
            shaped.expect_same_as(plain);
        }
    }
}

TEST(KernelShapes, AndTheSameWater) {
    const Scene scene = coast(90, 70, edge_mixes[2], 0.072);
    Recording plain(scene, solvers_named("gl"));
    plain.simulation.advance(19);
    for (const KernelShape shape : candidate_shapes({.software = false})) {
        SCOPED_TRACE(shape.describe());
        Recording shaped(scene, gl_solvers(shape));
        shaped.simulation.advance(19);
        shaped.expect_same_as(plain, 1e-6);
    }
}

}  // namespace
}  // namespace wavetank
