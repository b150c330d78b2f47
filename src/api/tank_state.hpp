#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "api/arrays.hpp"
#include "api/recording.hpp"
#include "sim/simulation.hpp"
#include "sim/stepper.hpp"
#include "solvers/cpu/workers.hpp"
#include "wavetank/ripple_tank.hpp"

namespace wavetank {

/// Between two reports of progress.
inline constexpr double report_seconds = 0.1;

struct RippleTank::State {
    explicit State(const Scene& scene);
    /// Not const, because reading a solver is not.
    explicit State(State* original);
    State(const State&) = delete;
    State& operator=(const State&) = delete;
    ~State() = default;

    /// To the step `last` or the time `until`, whichever comes first.
    void advance(std::int64_t last, double until);
    void set(std::string_view key, const Value& value);
    void keep_recording();

    int threads = usable_cores();
    Simulation simulation;
    Stepper stepper{32};  ///< whole multiples of this let the solver take its deepest sweeps
    std::function<void(double)> report;
    std::optional<std::vector<std::string>> warnings;  ///< none after an edit, until they are asked for
    std::optional<ProbeRecording> recording;
    SetArrays set_arrays;
};

}  // namespace wavetank
