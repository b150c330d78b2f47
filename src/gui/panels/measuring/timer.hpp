#pragma once

#include <algorithm>
#include <optional>

namespace wavetank {

/// The user's stopwatch. It runs on the tank's time, so slow motion and pauses do not fool it.
class Timer {
public:
    [[nodiscard]] bool running() const { return started_.has_value(); }
    [[nodiscard]] bool in_use() const { return running() || held_ > 0; }
    [[nodiscard]] double reading(double now) const { return held_ + std::max(now - started_.value_or(now), 0.0); }

    void start_or_stop(double now) {
        held_ = reading(now);
        started_ = running() ? std::nullopt : std::optional(now);
    }
    /// The tank's time is 0 again. A running watch starts with it, and a stopped one keeps its reading.
    void rewind() {
        if (!running()) return;
        held_ = 0;
        started_ = 0;
    }

private:
    std::optional<double> started_;
    double held_ = 0;
};

}  // namespace wavetank
