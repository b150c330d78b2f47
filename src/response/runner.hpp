#pragma once

#include <functional>

#include "sim/solver.hpp"

namespace wavetank {

/// What a measurement needs to make runs of its own. It works on a copy of the scene, so any thread can make it.
struct Runner {
    SolverFactory solver;
    /// Is called often with a guess at the share of the work that is done. It may throw, to cancel.
    std::function<void(double)> progress;

    void report(double share) const {
        if (progress) progress(share);
    }
    /// For the part of the work between those shares. It must not outlive this one.
    [[nodiscard]] Runner part(double from, double to) const {
        return {solver, [this, from, to](double share) { report(from + share * (to - from)); }};
    }
};

}  // namespace wavetank
