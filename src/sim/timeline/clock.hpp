#pragma once

#include <cstdint>

#include "scene/source.hpp"

namespace wavetank {

/// Counts steps, and tells the time from them, so that no rounding builds up.
class Clock {
public:
    explicit Clock(double dt) : dt_(dt) {}

    [[nodiscard]] std::int64_t step() const { return step_; }
    [[nodiscard]] double time() const { return epoch_time_ + elapsed(); }
    /// The time that sources and travelling objects go by. It is time(), unless that has become too coarse to tell one
    /// step from the next, as when a tank that has run for seconds is rescaled to light. Then the past is rescaled too.
    [[nodiscard]] double fine_time() const { return epoch_fine_time_ + elapsed(); }
    /// Whether time() is too coarse for the step.
    [[nodiscard]] bool coarse() const;
    /// A source with its start and stop in fine_time().
    [[nodiscard]] Source retimed(Source source) const;

    void tick() { ++step_; }
    [[nodiscard]] Clock with_step(double dt) const;

private:
    [[nodiscard]] double elapsed() const { return static_cast<double>(step_ - epoch_step_) * dt_; }

    double dt_;
    std::int64_t step_ = 0;
    std::int64_t epoch_step_ = 0;  ///< when dt last changed
    double epoch_time_ = 0;
    double epoch_fine_time_ = 0;
    double rescaled_at_ = 0;  ///< the time() when the past was last rescaled
    double past_scale_ = 1;
};

}  // namespace wavetank
