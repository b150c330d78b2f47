#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <utility>

#include "export/camera_round.hpp"
#include "measure/shown_simulation.hpp"
#include "render/presenter/gain.hpp"
#include "sim/stepper.hpp"

namespace wavetank {

/// Seconds of wall time that an offline job works before it returns, so that its caller can show progress or cancel.
inline constexpr double slice_seconds = 0.05;

/// The displacement in the tank at `time`, which lies between the last two steps.
Patch field_at(Simulation& simulation, double time);

/// Plays a scene frame by frame. The view's changes and the turntable follow the frames' own times and not the
/// solver's steps, so the camera is smooth in any slow motion.
class Playhead {
public:
    /// Frame 0 is at `time`, and playing starts `lead` frames earlier. Frames before time 0 show time 0.
    Playhead(Scene scene, SolverFactory factory, double fps, double time, std::int64_t lead);
    /// Goes on from where `other` is, on a solver of its own.
    Playhead(Playhead& other, SolverFactory factory);

    /// Has the camera go this round again and again.
    void follow(std::optional<CameraRound> round) { round_ = std::move(round); }

    /// Works for a slice towards `frame`, which must not have passed, and says whether it is there.
    bool seek(std::int64_t frame);
    /// How much of the way to `frame` is done.
    [[nodiscard]] double progress(std::int64_t frame) const;
    /// The share of a frame that is still to be simulated.
    [[nodiscard]] double frames_behind() const {
        return std::clamp((time_ - simulation_.time()) * fps_ / clock_.rate, 0.0, 1.0);
    }

    [[nodiscard]] ShownSimulation& simulation() { return simulation_; }
    [[nodiscard]] const Gain& gain() const { return gain_; }
    [[nodiscard]] double time() const { return time_; }

private:
    /// A value that grows by `rate` in each second of video. It is computed, not summed, so no rounding builds up.
    struct Ramp {
        double value = 0;
        double since = 0;
        double rate = 0;

        [[nodiscard]] double at(double seconds) const { return value + rate * (seconds - since); }
        void bend(double seconds, double new_rate) {
            if (new_rate != rate) *this = {at(seconds), seconds, new_rate};
        }
    };

    [[nodiscard]] double seconds(std::int64_t frame) const { return static_cast<double>(frame) / fps_; }
    void aim();
    void arrive();

    Scene viewed_;  ///< holds only the view, before the turntable
    Timeline view_changes_;
    ShownSimulation simulation_;
    Stepper stepper_;
    Gain gain_;
    double fps_;
    std::int64_t frame_;
    Ramp clock_;
    Ramp turn_;
    Ramp sway_;
    std::optional<CameraRound> round_;
    int glimpse_ = 0;  ///< how many of the stops on the way to the first frame have been made
    double time_ = 0;
    bool arrived_ = false;  ///< the simulation has reached time_
    bool playing_ = false;  ///< past the first frame
};

}  // namespace wavetank
