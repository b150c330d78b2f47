// A search for a rhythm in which some setting pumps the wave up. For the long form, set WAVETANK_PUMPING_ROUNDS,
// WAVETANK_PUMPING_TRIES and WAVETANK_PUMPING_STEPS. WAVETANK_PUMPING_SEED is the first round's seed, and
// WAVETANK_PUMPING_KEYS keeps only the settings whose keys start with it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "scene/load.hpp"
#include "scene/write.hpp"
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
    static void each_trial(std::size_t count, Visit visit) {
        const int first = from_environment("WAVETANK_PUMPING_SEED", 1);
        for (int seed = first; seed < first + from_environment("WAVETANK_PUMPING_ROUNDS", 1); ++seed) {
            for (std::size_t n = 0; n < count; ++n) {
                if (GetParam() == "gl" && (n + seed) % 23 != 3) continue;
                SCOPED_TRACE(fmt::format("seed {}", seed));
                RandomScenes random(seed * 1000 + static_cast<int>(n));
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

    void TearDown() override { fmt::print("{} climbs; at the highest, {}\n", trials_, highest_.second); }

private:
    std::pair<double, std::string> highest_;
    int trials_ = 0;
};
ON_EACH_SOLVER(Pumping);

TEST_P(Pumping, NoRhythmOfAnySettingRaisesThePeak) {
    const std::vector<std::string> keys = changeable_keys();
    each_trial(keys.size(), [&](std::size_t n, RandomScenes& random) {
        const char* start = std::getenv("WAVETANK_PUMPING_KEYS");
        if (start != nullptr && !keys[n].starts_with(start)) return;
        expect_bounded(random_trial(random, keys[n]), random, effort(4, 240));
    });
}

TEST_P(Pumping, NorOfAnySliderOfABuiltInScene) {
    std::vector<std::pair<std::string_view, Trial>> trials;
    for (const std::string_view name : builtin_scene_names()) {
        const Scene scene = builtin_scene(name);
        for (const Slider& slider : scene.sliders) trials.emplace_back(name, slider_trial(scene, slider, 48));
    }
    each_trial(trials.size(), [&](std::size_t n, RandomScenes& random) {
        const auto& [name, trial] = trials[n];
        SCOPED_TRACE(name);
        const Effort spent = effort(2, 100);
        Wiggle wiggle = trial.wiggle;
        const Trial best = expect_bounded(undriven(trial), random, spent);
        wiggle.steps = best.wiggle.steps;
        wiggle.glides = best.wiggle.glides;
        // With its own sources on, a resonance may double the peak while the time doubles.
        const std::array<double, 4> peaks = wiggled_peaks(trial.scene, wiggle, 4 * spent.steps, solvers());
        EXPECT_LE(peaks[3], 2.5 * std::max({peaks[0], peaks[1], 1.0}))
            << fmt::format("{}: peaks {:.3g}", wiggle.describe(), fmt::join(peaks, " "));
    });
}

}  // namespace
}  // namespace wavetank
