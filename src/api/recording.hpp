#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "scene/scene.hpp"
#include "wavetank/results.hpp"

namespace wavetank {

/// The probes that a name stands for: one, or a whole line or ring.
struct ProbeChoice {
    std::size_t first = 0;  ///< among the values that all probes give at a step
    std::vector<Vec2> points;
    bool is_array = false;

    /// Throws an InputError if there is no such name.
    static ProbeChoice of(std::span<const Probe> probes, std::string_view name);
};

/// What all probes have read, at every step.
class ProbeRecording {
public:
    /// Starts again if the probes are no longer as many as they were.
    void add(std::span<const Probe> probes, double time, std::span<const float> values);
    /// Of the steps before this one.
    [[nodiscard]] results::Series series(std::span<const Probe> probes, const ProbeChoice& choice) const;

private:
    [[nodiscard]] bool fits(std::span<const Probe> probes) const;

    std::vector<std::size_t> counts_;  ///< of each probe's points
    std::vector<double> times_;
    std::vector<float> rows_;
};

}  // namespace wavetank
