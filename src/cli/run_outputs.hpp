#pragma once

#include "cli/outputs.hpp"
#include "io/numbered_files.hpp"
#include "io/series.hpp"
#include "sim/simulation.hpp"

namespace wavetank {

/// What `run` gives of the wave in time. The files are all created before any work is done, and all complete before any
/// replaces an older one.
class RunOutputs {
public:
    RunOutputs(const RunOptions& options, const Scene& scene);

    /// `also` gets the probes' values too, if they are written.
    void attach(Simulation& simulation, const ProbeSink& also);
    /// Writes the fields of a series that are due, and returns the time of the next, or infinity.
    double write_due_fields(Simulation& simulation);
    void write(Simulation& simulation, Json& summary);
    void commit();

private:
    const RunOptions& options_;
    std::optional<OutputFile> field_;
    std::optional<NumberedFiles> fields_;
    std::vector<double> field_times_;
    std::optional<OutputFile> intensity_;
    std::optional<OutputFile> screens_;
    std::optional<SeriesWriter> probes_;
    bool coarse_times_ = false;
};

}  // namespace wavetank
