#pragma once

#include <span>
#include <vector>

#include "measure/shown_simulation.hpp"

namespace wavetank {

/// rms(now − before) / rms(now), capped at 1. It is also 1 if their lengths differ.
double relative_change(std::span<const float> before, std::span<const float> now);

/// Tells when the mean intensity has stopped changing. The simulation must keep Means::tank meanwhile.
class SteadyWatch {
public:
    enum class State { changing, steady, restless };

    /// The share by which the pattern may still change from one check to the next.
    static constexpr double tolerance = 0.005;

    /// Throws an InputError if no source goes on for ever.
    explicit SteadyWatch(const ShownSimulation& simulation);

    /// The time to advance to before check() has news.
    [[nodiscard]] double next_check() const { return next_; }
    State check(const ShownSimulation& simulation);
    /// A guess from 0 to 1, which never falls.
    [[nodiscard]] double progress() const { return progress_; }

private:
    double start_;
    double interval_ = 0;
    double earliest_ = 0;  ///< the time by which every source has started and its wave has crossed the tank
    double limit_ = 0;
    double next_;
    std::vector<float> pattern_;
    double progress_ = 0;
    int calm_checks_ = 0;
};

}  // namespace wavetank
