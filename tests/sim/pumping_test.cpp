// A search for a rhythm in which some setting pumps the wave up. For the long form, set WAVETANK_PUMPING_ROUNDS,
// WAVETANK_PUMPING_TRIES and WAVETANK_PUMPING_STEPS. WAVETANK_PUMPING_SEED is the first round's seed, and
// WAVETANK_PUMPING_KEYS keeps only the settings whose keys start with it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "scene/toml/load.hpp"
#include "scene/toml/write.hpp"
#include "sim/rhythm_search.hpp"
#include "support/environment.hpp"
#include "support/solvers.hpp"

namespace wavetank {
namespace {

/// Of a wave that starts with a height of 1. Energy that is passed to a longer wave, or a focus, raises it.
constexpr double highest_allowed = 8;

class Pumping : public SolverTest {
protected:
    /// Calls `visit` with the random numbers for each of `count` trials, in each round. OpenGL is slow on small grids
    /// without a GPU, and the edits are the same on both solvers, so it takes a sample.
    template <class Visit>
    static void each_trial(std::size_t count, WaveType wave, Visit visit) {
        const int first = from_environment("WAVETANK_PUMPING_SEED", 1);
        const int rounds = from_environment("WAVETANK_PUMPING_ROUNDS", 1);
        const std::size_t stride = rounds > 1 ? 4 : 8;
        for (int seed = first; seed < first + rounds; ++seed) {
            for (std::size_t n = 0; n < count; ++n) {
                if (GetParam() == "gl" && (n + seed) % 23 != 3) continue;
                // Edits are slow, so a long list takes four rounds to go through. A single round is halved again.
                if (count > 8 && (GetParam() == "cpu" || wave == WaveType::water) && (n + seed) % stride != 3) continue;
                SCOPED_TRACE(fmt::format("seed {}", seed));
                RandomScenes random(seed * 1000 + static_cast<int>(n), wave);
                visit(n, random);
            }
        }
    }

    static Effort effort(int tries, int steps) {
        return {from_environment("WAVETANK_PUMPING_TRIES", tries), from_environment("WAVETANK_PUMPING_STEPS", steps)};
    }

    /// Runs the best that a climb finds for four times as long, and returns it.
    Trial expect_bounded(const Trial& trial, RandomScenes& random, Effort effort) {
        const Trial best = climb(trial, random, effort, solvers());
        const std::array<double, 4> peaks = wiggled_peaks(best.scene, best.wiggle, 4 * effort.steps, solvers());
        const std::string story = fmt::format("{}: peaks {:.3g}", best.wiggle.describe(), fmt::join(peaks, " "));
        EXPECT_LT(std::ranges::max(peaks), highest_allowed) << story << "\n" << scene_text(best.scene);
        highest_ = std::max(highest_, {std::ranges::max(peaks), story});
        ++trials_;
        return best;
    }

    void search_settings(WaveType wave, Effort effort, std::vector<std::string> keys = {}) {
        if (keys.empty()) keys = changeable_keys(wave);
        each_trial(keys.size(), wave, [&](std::size_t n, RandomScenes& random) {
            const char* start = std::getenv("WAVETANK_PUMPING_KEYS");
            if (start != nullptr && !keys[n].starts_with(start)) return;
            expect_bounded(random_trial(random, keys[n]), random, effort);
        });
    }

    void TearDown() override {
        if (trials_ > 0) fmt::print("{} climbs; at the highest, {}\n", trials_, highest_.second);
    }

private:
    std::pair<double, std::string> highest_;
    int trials_ = 0;
};
ON_EACH_SOLVER(Pumping);

TEST_P(Pumping, NorDoesAWallThatClosesRoundAWedgeOfWater) {
    const Scene scene = parse_scene(R"toml(
        initial = {displacement = "sin(0.221*x + 1)*cos(0.229*y)"}
        object = [
          {shape = "text", text = "Og", height = 12, center = [2.8485717, 12.7342105], angle = 90},
          {shape = "circle", center = [24.573671, 24.365195], radius = 9.559356, outline = true, thickness = 0.01}]
        [tank]
        wave = "water"
        size = [55, 39]
        resolution = 55
        depth = 1.5
        gravity = 0.6666667
        surface_tension = 333.33333
        viscosity = 0
        edges = {left = "free", right = "free", bottom = "periodic", top = "periodic"}
        courant = 0.45)toml");
    const auto peaks = wiggled_peaks(scene, {"object.1.height", Value::of(12.0), Value::of(91.06), 37}, 300, solvers());
    EXPECT_LT(std::ranges::max(peaks), 3.2);
}

TEST_P(Pumping, RhythmsThatOncePumpedLetAnOpenTankDrain) {
    const std::string wave = "\ninitial = {displacement = 'sin(0.12*x + 1)*cos(0.062*y)'}";
    const auto number = [](double value) { return Value::of(value); };
    const std::vector<std::pair<std::string, Wiggle>> cases{
        {R"(tank = {resolution = 64, size = [64, 64], edges = "absorbing"}
            object = [{shape = "rectangle", center = [64, 32], size = [26, 200], material = "medium", index = 1}])",
         {"object.1.index", number(1), number(4), 17}},
        {R"(tank = {resolution = 32, size = [32, 32], edges = "absorbing"})",
         {"tank.courant", number(0.7), number(0.2), 20}},
        {R"(tank = {resolution = 32, size = [32, 32]})",
         {"tank.edges", Value::of(std::string("free")), Value::of(std::string("absorbing")), 32}},
        {R"(tank = {resolution = 30, size = [30, 20], edges = {left = "absorbing", right = "absorbing", bottom = "periodic", top = "periodic"}})",
         {"tank.size.y", number(20), number(23.5), 21}},
        {R"(tank = {resolution = 50, size = [50, 19], edges = {left = "free", right = "fixed", bottom = "absorbing", top = "absorbing"}}
            object = [{shape = "line", points = [[0, 0], [0, 30]], thickness = 1.4, material = "free"}])",
         {"object.1.points", Value::list({Value::of(Vec2{35, -4}), Value::of(Vec2{45, 24})}),
          Value::list({Value::of(Vec2{-1.6, -2}), Value::of(Vec2{45, 24})}), 43}},
        {R"(tank = {resolution = 28, size = [28, 20], edges = "absorbing", courant = 0.256}
            object = [{shape = "rectangle", center = [0, 15], size = [4, 1], angle = 297.6, material = "medium", index = 10},
                      {shape = "circle", center = [28.7, 16.1], radius = 3, material = "absorbing"},
                      {shape = "arc", center = [3.08, 6.26], radius = 3, angle = 320.3, sweep = 280.2, thickness = 1}])",
         {"tank.resolution", number(28), number(84), 12, true}}};
    for (const auto& [text, wiggle] : cases) {
        if (GetParam() == "gl" && wiggle.glides) continue;  // each new grid is slow to set up there
        EXPECT_LT(wiggled_peaks(parse_scene(text + wave), wiggle, 2400, solvers()).back(), 0.3) << wiggle.describe();
    }
}

TEST_P(Pumping, NorDoRipplesGrowBetweenWallsThatShakeInALayer) {
    Scene scene = parse_scene(R"toml(initial = {displacement = "sin(0.170*x + 1)*cos(0.155*y)"}
        tank = {wave = "water", size = [19, 23], resolution = 19, depth = 0.2, gravity = 5, surface_tension = 1e5, viscosity = 0, edges = "absorbing", courant = 0.36}
        object = [{shape = "picture", center = [19, 0.5], size = [4, 200], angle = 45, file = "drawing.png"},
                  {shape = "parabola", center = [1, 8], aperture = 7.447, focal_length = 2.994, thickness = 2.982},
                  {shape = "circle", center = [11.689, -1.985], radius = 8.977, outline = true, thickness = 3.574}])toml");
    scene.folder = std::filesystem::path(DATA_FOLDER);
    const Wiggle wiggle{"object.1.size", Value::of(Vec2{4, 200}), Value::of(Vec2{3.8, 190}), 5};
    EXPECT_LT(wiggled_peaks(scene, wiggle, GetParam() == "gl" ? 400 : 1600, solvers()).back(), 1);
}

TEST_P(Pumping, NoCheckerboardRisesAtTheStabilityLimit) {
    const Scene scene = parse_scene(R"toml(tank = {resolution = 24, size = [24, 24], edges = "fixed", courant = 0.707}
        initial = {displacement = "sin(0.12*x + 1)*cos(0.235*y)"})toml");
    const Wiggle wiggle{"tank.courant", Value::of(0.707), Value::of(0.326), 1};
    EXPECT_LT(std::ranges::max(wiggled_peaks(scene, wiggle, 400, solvers())), 2);
}

TEST_P(Pumping, NorDoesAWallThatShuttlesThroughALayerFeedOne) {
    const Scene scene =
        parse_scene(R"toml(tank = {resolution = 16, size = [16, 16], edges = "absorbing", courant = 0.707}
        initial = {displacement = "sin(0.121*x + 1)*cos(0.133*y)"}
        object = [{shape = "rectangle", center = [4.2225, 2], size = [0.01, 200], travel = [-6, 0], period = 53},
                  {shape = "parabola", center = [14.7821, 15.5979], angle = 45, aperture = 5.12, focal_length = 6.8077, thickness = 1}])toml");
    Simulation simulation(scene, solvers());
    simulation.advance(600);
    EXPECT_LT(simulation.read().peak, 2e-4);
}

TEST_P(Pumping, NoRhythmOfAnySettingRaisesThePeak) {
    search_settings(WaveType::membrane, effort(4, 240));
}

TEST_P(Pumping, NorInSound) {
    search_settings(WaveType::sound, effort(2, 120),
                    {"object.1.density", "object.1.speed", "object.1.center", "object.1.absorption", "tank.density"});
}

TEST_P(Pumping, NorInWater) {
    search_settings(WaveType::water, effort(2, 400));
}

TEST_P(Pumping, NorOfAnySliderOfABuiltInScene) {
    std::vector<std::pair<std::string_view, Trial>> trials;
    for (const std::string_view name : builtin_scene_names()) {
        const Scene scene = builtin_scene(name);
        for (const Slider& slider : scene.sliders) trials.emplace_back(name, slider_trial(scene, slider, 48));
    }
    each_trial(trials.size(), WaveType::membrane, [&](std::size_t n, RandomScenes& random) {
        const auto& [name, trial] = trials[n];
        SCOPED_TRACE(name);
        const Effort spent = effort(2, 100);
        Wiggle wiggle = trial.wiggle;
        const Trial best = expect_bounded(undriven(trial), random, spent);
        wiggle.steps = best.wiggle.steps;
        wiggle.glides = best.wiggle.glides;
        // With its own sources on, a resonance may double the peak while the time doubles.
        const std::array<double, 4> peaks = wiggled_peaks(trial.scene, wiggle, 4 * spent.steps, solvers());
        EXPECT_LT(peaks[3], 2.5 * std::max({peaks[0], peaks[1], 1.0}))
            << fmt::format("{}: peaks {:.3g}", wiggle.describe(), fmt::join(peaks, " "));
    });
}

}  // namespace
}  // namespace wavetank
