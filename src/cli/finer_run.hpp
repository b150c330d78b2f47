#pragma once

#include "cli/outputs.hpp"
#include "sim/simulation.hpp"

namespace wavetank {

/// For `run --refine`: the same run on a grid twice as fine, and how much that changes each output.
class FinerRun {
public:
    /// Throws an InputError if there can be no such grid.
    FinerRun(const RunOptions& options, const Scene& scene);

    [[nodiscard]] int resolution() const { return scene_.tank.resolution; }
    /// Takes the probes' values on the scene's own grid.
    [[nodiscard]] ProbeSink probe_sink();
    /// Runs to the time at which `coarse` has ended.
    [[nodiscard]] Json changes(Simulation& coarse, const SolverFactory& solver) const;

private:
    const RunOptions& options_;
    Scene scene_;
    std::vector<double> times_;
    std::vector<float> rows_;
};

}  // namespace wavetank
