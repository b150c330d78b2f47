#pragma once

#include <algorithm>
#include <optional>
#include <string>
#include <vector>

namespace wavetank {

struct SolverResult {
    std::string id;  ///< stable, for scripts
    std::string name;
    int side = 0;
    double rate = 0;       ///< cell updates a second: the median of the rounds
    std::string baseline;  ///< the id of the method that `ratio` compares with
    double ratio = 0;      ///< this rate over the baseline's: the median of the rounds
    /// For a baseline: its largest difference from wavetank's result for the same problem, over the peak.
    std::optional<double> difference;
};

struct FrameResult {
    std::string scene;
    std::string view;
    int side = 0;      ///< the scene's resolution
    double steps = 0;  ///< in each frame
    std::string quality;
    double seconds = 0;  ///< the median frame
};

/// What the gl back end asks of the driver for each step of a scene, on average.
struct StepCalls {
    std::string id;  ///< stable, for scripts
    std::string name;
    double dispatches = 0;
    double barriers = 0;
    double allocations = 0;  ///< of buffers
};

struct BenchReport {
    std::string renderer;  ///< empty without OpenGL
    std::string kernel;
    std::string simd;
    int threads = 0;
    std::vector<SolverResult> solvers;
    std::vector<StepCalls> step_calls;
    bool frames_in_window = false;  ///< whole frames of the real window, and not the tank alone
    std::vector<FrameResult> frames;
    double edit_seconds = 0;  ///< to move one object of the busy scene under a running wave
    int edit_side = 0;
};

std::string to_table(const BenchReport& report);
std::string to_json(const BenchReport& report);

inline double median(std::vector<double> values) {
    std::ranges::sort(values);
    return (values[(values.size() - 1) / 2] + values[values.size() / 2]) / 2;
}

}  // namespace wavetank
