#pragma once

#include "cli/outputs.hpp"
#include "sim/solver.hpp"

namespace wavetank {

/// What `run` gives of the steady wave at each frequency: its phasors, its far field, and the power through screens.
class SteadyOutputs {
public:
    /// Creates the files, and refuses what it can before any work is done.
    SteadyOutputs(const RunOptions& options, const Scene& scene);

    /// Adds "frequencies", "power" and "far_field" to the summary, and with --refine their changes.
    void write(const Scene& scene, const SolverFactory& solver, Json& summary, Warner& warn);
    void commit();

private:
    const RunOptions& options_;
    std::optional<OutputFile> phasors_;
    std::optional<OutputFile> far_field_;
};

}  // namespace wavetank
