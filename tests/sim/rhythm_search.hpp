#pragma once

#include <string>
#include <vector>

#include "sim/simulation.hpp"
#include "support/random_scenes.hpp"

namespace wavetank {

/// A setting that goes to and fro between two values.
struct Wiggle {
    std::string key;
    Value from;
    Value to;
    int steps = 1;  ///< each way
    bool glides = false;

    [[nodiscard]] std::string describe() const;
};

/// The greatest |u| in each quarter of a wiggled run, PML included, from the cells themselves.
std::array<double, 4> wiggled_peaks(const Scene& scene, const Wiggle& wiggle, int steps, const SolverFactory& solvers);

/// Each setting of the tank, of objects and of sources that can change while a scene runs, as "object.1.radius".
std::vector<std::string> changeable_keys(WaveType wave);

struct Trial {
    Scene scene;
    Wiggle wiggle;
    bool given = false;  ///< so that a search may change only the rhythm
    double late_peak = 0;
};

/// A small scene in which that setting matters, with a wave of height 1 and nothing to feed it.
Trial random_trial(RandomScenes& random, const std::string& key);
/// A scene on a coarse grid, and one of its pinned sliders from end to end.
Trial slider_trial(Scene scene, const Slider& slider, int resolution);
/// The trial with a wave of height 1, and nothing to feed it.
Trial undriven(Trial trial);

struct Effort {
    int tries;
    int steps;  ///< in each try
};

/// Tries rhythms for a trial, and then changes the best so far a little at a time, keeping what ends up higher.
Trial climb(Trial trial, RandomScenes& random, Effort effort, const SolverFactory& solvers);

}  // namespace wavetank
