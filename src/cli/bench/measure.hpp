#pragma once

#include <functional>

#include "cli/bench/report.hpp"
#include "gl/device.hpp"

namespace wavetank {

/// How thorough to be.
struct Effort {
    std::vector<int> sides{1024, 4096};
    int rounds = 7;
    double round_seconds = 0.08;  ///< for each method
    double frame_seconds = 1.5;   ///< for each view, after as long again for the quality to settle
    std::function<void()> tick;   ///< called after each round and each view
};

/// Times every method in turn, round after round, so that all meet the same load. `device` is the current context's.
std::vector<SolverResult> measure_solvers(int side, const std::optional<gl::Device>& device, const Effort& effort);

/// Counts the calls that reach the driver of the current context, which must have compute shaders.
std::vector<StepCalls> count_step_calls(const gl::Device& device);

double measure_edit(int side, const Effort& effort);

/// Steps and draws the tank alone, in the current context.
std::vector<FrameResult> measure_offscreen_frames(const gl::Device& device, const Effort& effort);

/// Whole frames of the real window. Throws an Error if there can be none.
std::vector<FrameResult> measure_window_frames(const Effort& effort);

/// How many times those two call Effort::tick.
inline constexpr int frame_cases = 7;

}  // namespace wavetank
