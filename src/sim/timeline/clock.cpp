#include "sim/timeline/clock.hpp"

namespace wavetank {
namespace {

/// More than any run takes. A double then tells the time to 1e-5 of a step.
constexpr double most_steps = 0x1p36;

}  // namespace

bool Clock::coarse() const {
    return time() > most_steps * dt_;
}

Clock Clock::with_step(double dt) const {
    if (dt == dt_) return *this;
    Clock next = *this;
    next.dt_ = dt;
    next.epoch_step_ = step_;
    next.epoch_time_ = time();
    next.epoch_fine_time_ = fine_time();
    if (fine_time() > most_steps * dt) {
        next.epoch_fine_time_ = static_cast<double>(step_) * dt;
        next.rescaled_at_ = time();
        next.past_scale_ = next.epoch_fine_time_ / time();
    }
    return next;
}

Source Clock::retimed(Source source) const {
    if (rescaled_at_ == 0) return source;
    // These last for a time, not for some cycles, so one that has ended must stay as far in the past as it is.
    const bool timed = source.signal == Signal::pulse || source.signal == Signal::chirp;
    if (timed && source.repeat == 0 && source.start + source.duration < rescaled_at_) source.stop = source.start;
    for (double* moment : {&source.start, &source.stop}) {
        *moment = *moment <= rescaled_at_ ? *moment * past_scale_ : *moment - rescaled_at_ + rescaled_at_ * past_scale_;
    }
    return source;
}

}  // namespace wavetank
