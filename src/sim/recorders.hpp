#pragma once

#include <functional>
#include <span>
#include <vector>

#include "sim/solver.hpp"
#include "sim/sources/footprint.hpp"
#include "sim/sources/reversal.hpp"

// What is gathered at every step. A solver does that as each step starts, so the present state is added here.
namespace wavetank {

/// The values are in the order of probe_columns().
using ProbeSink = std::function<void(double time, std::span<const float> values)>;

/// Reads the probes at every step, for a sink and for the tapes of the arrays.
class ProbeRecorder {
public:
    /// Takes effect at the next attach().
    void send_to(ProbeSink sink) { sink_ = std::move(sink); }
    /// Call collect() with `wait` first, if the solver was already recording.
    void attach(Solver& solver, const Problem& problem, std::span<const Probe> probes);
    void note_step(const Clock& clock) {
        if (active_) times_.push_back({clock.time(), clock.fine_time()});
    }
    /// Passes on the rows that the solver has ready.
    void collect(Solver& solver, bool wait, Reversal& tapes);
    /// Sends the sink the row of the present state, and then lets go of it.
    void close(Solver& solver, double time);

private:
    struct Moment {
        double time;
        double fine_time;
    };

    void weigh(std::span<const float> samples);

    ProbeSink sink_;
    bool active_ = false;
    std::vector<Corner> corners_;     ///< four for each point
    std::vector<std::size_t> slots_;  ///< each corner's place in cells_
    std::vector<std::uint32_t> cells_;
    std::vector<Moment> times_;  ///< of the steps whose samples the solver still holds
    std::vector<float> row_;
};

/// The mean of u² over the tank.
class IntensityRecorder {
public:
    IntensityRecorder(Solver& solver, Rect tank);

    /// How many more steps the solver's float32 sum can take before it must be emptied into doubles.
    [[nodiscard]] int room() const { return steps_per_sum - summed_; }
    void note_steps(Solver& solver, int steps);
    /// Empties the solver's sum, as before changing solvers.
    void collect(Solver& solver);
    [[nodiscard]] Patch mean(Solver& solver, Rect rect) const;

private:
    static constexpr int steps_per_sum = 4096;

    [[nodiscard]] std::size_t offset(int i, int j) const {
        return static_cast<std::size_t>(j - tank_.y0) * tank_.width() + (i - tank_.x0);
    }

    Rect tank_;
    std::vector<double> sums_;  ///< empty until the first collect()
    std::int64_t steps_ = 0;
    int summed_ = 0;
};

}  // namespace wavetank
