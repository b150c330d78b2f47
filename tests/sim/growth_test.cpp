// Nothing grows in random scenes, under random edits or left alone. For the long form, set WAVETANK_GROWTH_SCENES and
// WAVETANK_GROWTH_STEPS; WAVETANK_GROWTH_SEED is the first scene's seed.
#include <fmt/format.h>

#include <vector>

#include "scene/toml/load.hpp"
#include "scene/toml/write.hpp"
#include "support/environment.hpp"
#include "support/random_scenes.hpp"
#include "support/solvers.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

struct Vigor {
    double energy = 0;    ///< in the tank
    double kinetic = 0;   ///< over the layers too. An unstable mode can hide in the conserved energy, but not here.
    double rounding = 0;  ///< the energy of one rounding error in every cell
};

Vigor vigor_of(Simulation& simulation) {
    const Problem& problem = simulation.problem();
    const State state = simulation.state();
    Vigor vigor{.energy = simulation.read().energy};
    const double scale = problem.sea ? problem.sea->energy_scale : 1;
    // Surface tension stiffens the shortest waves, and so gives rounding errors more energy.
    const double stiffening = problem.sea ? 1 + 8 * problem.sea->tension : 1;
    for (int level = 0; level < problem.grid.levels; ++level) {
        const Patch& u = level == 0 ? state.u : state.lower[level - 1][0];
        const Patch& p = level == 0 ? state.p : state.lower[level - 1][1];
        for_each_cell(u.rect, [&](int i, int j) {
            const Cell cell = problem.level(i, j, level);
            if (cell.is_wall()) return;
            vigor.kinetic += scale * std::pow(u.at(i, j) - p.at(i, j), 2) / (2 * cell.stiffness);
            vigor.rounding += scale * stiffening * std::pow(u.at(i, j) * 0x1p-24, 2) / (2 * cell.stiffness);
        });
    }
    return vigor;
}

void edit_at_random(Simulation& simulation, RandomScenes& random, int steps) {
    constexpr int edits = 40;
    for (int edit = 0; edit < edits; ++edit) {
        simulation.advance(steps / edits);
        Scene scene = simulation.scene();
        random.edit(scene);
        try {
            simulation.edit(scene);
        } catch (const InputError&) {
            ASSERT_TRUE(scene.tank.is_water());  // which an edit can leave all dry
        }
    }
}

/// Keeps the sources, which decide how the layers end, and silences them.
void silence(Simulation& simulation) {
    Scene scene = simulation.scene();
    for (Source& source : scene.sources) source.amplitude = 0;
    simulation.edit(scene);
    simulation.advance(400);  // a source takes back its net push
}

constexpr int readings = 48;

/// Rounding errors add up as a random walk, which matters where a pool's level has drifted far.
double noise_in(const Vigor& now, const Vigor& start, int steps) {
    return 10 * now.rounding * steps + 1e-10 * start.kinetic + 1e-30;
}

void expect_closed_tank_bounded(Simulation& simulation, int steps) {
    const Vigor start = vigor_of(simulation);
    // How much of the stability limit the step uses. The surface of water may use nearly all.
    const double used = simulation.problem().sea ? 0.975 : 2 * std::pow(simulation.scene().tank.courant, 2);
    for (int reading = 1; reading <= readings; ++reading) {
        simulation.advance(steps / readings);
        const Vigor now = vigor_of(simulation);
        const double most = start.energy * 1.001 + noise_in(now, start, steps);
        ASSERT_LE(now.energy, most) << "reading " << reading;
        ASSERT_LE(now.kinetic, most / (1 - used)) << "reading " << reading;
    }
}

/// What is left in an open tank once the first waves have gone must not rise again.
testing::AssertionResult settles(Simulation& simulation, int steps) {
    const Vigor start = vigor_of(simulation);
    Vigor early;
    std::string history = "energies";
    for (int reading = 1; reading <= readings; ++reading) {
        simulation.advance(steps / readings);
        const Vigor now = vigor_of(simulation);
        history += fmt::format(" {:.4g}", now.energy);
        if (reading > readings / 2) {
            const double noise = noise_in(now, start, steps);
            const bool calm = now.energy <= early.energy * 1.02 + noise && now.kinetic <= early.kinetic * 4 + noise;
            if (!calm || !std::isfinite(now.energy)) return testing::AssertionFailure() << history;
        } else if (reading > readings / 8) {
            early = {std::max(early.energy, now.energy), std::max(early.kinetic, now.kinetic)};
        }
    }
    return testing::AssertionSuccess();
}

void expect_no_growth(WaveType wave, int scenes, int steps, const SolverFactory& solvers) {
    const int first = from_environment("WAVETANK_GROWTH_SEED", 1);
    scenes = from_environment("WAVETANK_GROWTH_SCENES", scenes);
    steps = from_environment("WAVETANK_GROWTH_STEPS", steps);
    for (int seed = first; seed < first + scenes; ++seed) {
        SCOPED_TRACE(fmt::format("seed {}", seed));
        RandomScenes random(seed, wave);
        Simulation simulation(random.scene(), solvers);
        // Edits soon undo a scene's design, so every other one is left as it was made.
        if (seed % 2 == 0) edit_at_random(simulation, random, std::min(steps / 10, 2000));
        silence(simulation);
        if (simulation.problem().pml_tiles == 0) {
            expect_closed_tank_bounded(simulation, steps);
        } else if (!settles(simulation, steps)) {
            // A swell can slosh between the tank and its layers more slowly than the run lasts. Growth goes on.
            fmt::print("seed {} rose, and is run for ten times as long\n", seed);
            EXPECT_TRUE(settles(simulation, 10 * steps)) << scene_text(simulation.scene());
        }
    }
}

using Growth = SolverTest;
ON_EACH_SOLVER(Growth);

TEST_P(Growth, NothingGrowsInRandomScenes) {
    const bool slow = GetParam() == "gl";
    expect_no_growth(WaveType::membrane, slow ? 6 : 40, slow ? 2400 : 12000, solvers());
}

TEST_P(Growth, NorInWater) {
    const bool slow = GetParam() == "gl";
    expect_no_growth(WaveType::water, slow ? 2 : 20, slow ? 2400 : 12000, solvers());
}

TEST_P(Growth, NorInSoundAmongExtremeDensitiesAndLinedWalls) {
    const bool slow = GetParam() == "gl";
    expect_no_growth(WaveType::sound, slow ? 2 : 14, slow ? 2400 : 12000, solvers());
}

/// Sources too faint to matter still take hold of the water and let it go, which is what could pump a wave up.
TEST_P(Growth, NeitherTravelNorImposedSourcesPumpRandomScenesUp) {
    const bool slow = GetParam() == "gl";
    const int steps = slow ? 240 : 960;
    // From 40 on, these pump energy up where the moves themselves do not show it.
    for (const int seed : slow ? std::vector{1, 70} : std::vector{1, 2, 3, 4, 5, 40, 43, 52, 53, 70, 86}) {
        SCOPED_TRACE(fmt::format("seed {}", seed));
        RandomScenes random(seed);
        Scene scene = random.scene();
        random.stir(scene, 1e-9);
        Simulation simulation(scene, solvers());
        const double start = vigor_of(simulation).energy;
        for (int reading = 1; reading <= readings; ++reading) {
            simulation.advance(steps / readings);
            // Travel may bring four times what there was, and the first hold of a cell adds a little.
            ASSERT_LE(vigor_of(simulation).energy, 8 * start + 1e-9) << "reading " << reading;
        }
    }
}

/// Each of two arrays plays back, ten times as loud, what it has heard of itself and of the other. Gives the greatest
/// energy in each half of the rounds.
std::array<double, 2> howl_of(int seed, int rounds, const SolverFactory& solvers, double ceiling = 0) {
    RandomScenes random(seed, std::array{WaveType::water, WaveType::membrane, WaveType::sound}.at(seed % 3));
    Scene scene = random.scene();
    scene.sources.push_back({.name = "never", .frequency = 0.05, .amplitude = ceiling, .start = 1e9});
    for (const ProbeShape shape : {ProbeShape::ring, ProbeShape::line}) {
        const Vec2 size = scene.tank.true_size();
        scene.probes.push_back({.name = fmt::format("array{}", scene.probes.size()),
                                .shape = shape,
                                .from = size * random.between(0, 0.4),
                                .to = size * random.between(0.6, 1),
                                .center = size / 2,
                                .radius = std::min(size.x, size.y) * random.between(0.1, 0.5),
                                .count = 1 + random.below(24),
                                .gain = random.one_of({-10.0, 10.0})});
    }
    Simulation simulation(scene, solvers);
    std::array<double, 2> energies{};
    for (int round = 0; round < rounds; ++round) {
        simulation.advance(20 + random.below(40));
        scene = simulation.scene();
        scene.probes[scene.probes.size() - 1 - random.below(2)].play_at = simulation.time();
        if (random.chance(0.3) && !scene.tank.is_water()) random.edit_objects(scene);
        simulation.edit(scene);
        double& most = energies.at(2 * round / rounds);
        most = std::max(most, simulation.read().energy);
    }
    return energies;
}

TEST_P(Growth, PlayingBackOverAndOverDoesNotHowl) {
    const int first = from_environment("WAVETANK_GROWTH_SEED", 1);
    const int scenes = from_environment("WAVETANK_GROWTH_SCENES", GetParam() == "gl" ? 1 : 12);
    for (int seed = first; seed < first + scenes; ++seed) {
        // A steady source in resonance gains fourfold in twice the time. A faint echo may reach the ceiling late.
        const auto levels_off = [&](int rounds) {
            const auto [early, late] = howl_of(seed, rounds, solvers());
            return late <= 16 * early;
        };
        EXPECT_TRUE(levels_off(32) || levels_off(128)) << "seed " << seed;
    }
}

TEST(Howl, ItIsTheCeilingThatHoldsItDown) {
    const SolverFactory solvers = solvers_named("cpu");
    double most = 0;
    for (const int seed : {1, 2, 4, 5})
        most = std::max(most, howl_of(seed, 32, solvers, 1e6)[1] / howl_of(seed, 32, solvers)[1]);
    EXPECT_GT(most, 1e6);
}

TEST_P(Growth, NothingInTimeWithAModePumpsItUp) {
    // The lowest mode has a period of 32 s, and each of these changes the tank's length twice in that time.
    for (const auto& [pump, gain] : std::initializer_list<std::pair<std::string, double>>{
             {R"(object = [{shape = "line", points = [[15, -1], [15, 9]], travel = [2, 0], period = 16}])", 4},
             {R"(source = [{shape = "line", from = [14.5, 0], to = [14.5, 8], imposed = true, signal = "pulse", )"
              "amplitude = 1e-9, duration = 4, repeat = 15}]",
              1}}) {
        Scene scene = parse_scene(pump + R"toml(
            tank = {size = [16, 8], resolution = 16, edges = {left = "fixed", right = "fixed"}}
            initial = {displacement = "sin(pi*x/15)"})toml");
        Simulation simulation(scene, solvers());
        const double start = vigor_of(simulation).energy;
        for (int reading = 1; reading <= readings; ++reading) {
            simulation.advance(25);
            ASSERT_LE(vigor_of(simulation).energy, 1.05 * gain * start) << pump << ", reading " << reading;
        }
    }
}

}  // namespace
}  // namespace wavetank
