#pragma once

#include "scene/wave_kind.hpp"

namespace wavetank {

/// A hull at one moment. It presses on the water as much as draft·exp(−8(ξ²/length² + ζ²/beam²)) of it would.
struct HullPose {
    Vec2 position;  ///< within the tank, along a periodic axis
    Vec2 heading{1, 0};
    Vec2 size;  ///< length and beam
    double draft = 0;
    double presence = 0;  ///< from 0 to 1, as it eases in and out. `draft` includes it.
};

/// Steers a hull. It follows its motion exactly until that is edited, and then does not jump: new settings of the
/// motion go on from where it is, and it sails to a new position.
class Helm {
public:
    /// `before` and `after` are the time by the clocks before and after the edit.
    void retune(const Source& hull, const Tank& tank, const WaveKind& kind, double before, double after);
    /// Goes on to a time that is `dt` after the last.
    void steer(double time, double dt);

    [[nodiscard]] const HullPose& pose() const { return pose_; }
    /// The pose before the last steer(), which is the one that presses on the water in that step.
    [[nodiscard]] const HullPose& last_pose() const { return last_pose_; }

private:
    void place(double time);

    Source hull_;
    HullPose pose_;
    HullPose last_pose_;
    bool launched_ = false;
    double launched_at_ = 0;
    double ramp_time_ = 0;
    double top_speed_ = 0;
    Vec2 period_;   ///< of the tank, along each axis that wraps round, or 0
    Vec2 shift_;    ///< of its track, by edits of the motion
    Vec2 astray_;   ///< how far it still is from that track
    Vec2 closing_;  ///< the velocity at which that changes
};

}  // namespace wavetank
