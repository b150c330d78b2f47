#pragma once

#include <algorithm>

#include "base/stopwatch.hpp"
#include "base/vec2.hpp"

namespace wavetank {

/// Repeats a piece of work at an interval, or more rarely if it would take too much of the time.
class Pacer {
public:
    explicit Pacer(double interval) : interval_(interval) {}

    /// The next run() does the work.
    void hurry() { waited_ = infinity; }

    template <class Work>
    void run(double seconds, Work work) {
        constexpr double share = 0.08;
        waited_ += seconds;
        if (waited_ < std::max(interval_, cost_ / share)) return;
        waited_ = 0;
        const Stopwatch watch;
        work();
        cost_ = watch.seconds();
    }

private:
    double interval_;
    double waited_ = infinity;
    double cost_ = 0;
};

}  // namespace wavetank
