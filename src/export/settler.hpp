#pragma once

#include <optional>

#include "measure/shown_simulation.hpp"
#include "render/presenter/gain.hpp"
#include "sim/stepper.hpp"

namespace wavetank {

/// Runs a scene until its field is the same at both ends of a loop, or until that stops getting nearer.
class Settler {
public:
    /// `earliest`, `length` and `frame_time` are in simulated seconds.
    Settler(const Scene& scene, SolverFactory factory, double earliest, double length, double frame_time);

    /// Works for a slice, and says whether it has its answer.
    bool work();
    /// A guess, from how the mismatch has fallen.
    [[nodiscard]] double progress() const;

    [[nodiscard]] bool settled() const { return mismatch_ <= tolerance_; }
    /// When the loop should start.
    [[nodiscard]] double time() const;
    /// A range of the colour map that suits the whole loop.
    [[nodiscard]] double range() const { return range_; }

private:
    bool judge();

    ShownSimulation simulation_;
    Stepper stepper_;
    Gain gain_;
    double earliest_;
    double length_;
    double crossing_;
    double tolerance_;
    double start_;             ///< the time at which the trial loop starts
    std::size_t glimpse_ = 0;  ///< which of the trial loop's sample times comes next
    std::optional<Patch> opening_;
    double range_ = 0;
    double mismatch_ = infinity;  ///< between the fields at its two ends, as a share of the wave
    double marked_mismatch_ = infinity;
    double marked_at_;
};

}  // namespace wavetank
