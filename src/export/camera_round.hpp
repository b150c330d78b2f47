#pragma once

#include <optional>

#include "scene/scene.hpp"
#include "sim/timeline/timeline.hpp"

namespace wavetank {

/// A scene's camera moves, played again in each round of a loop. They go by the loop's own clock, so the waves may
/// settle first.
class CameraRound {
public:
    /// Takes the camera's changes out of the scene, for a loop of `seconds` of video that shows them from `time` on.
    /// Nothing if there are none, or if the scene changes its own pace.
    static std::optional<CameraRound> take_from(Scene& scene, double time, double seconds);

    /// How long the camera takes at the end to glide back to where it began: 0 if it gets there by itself.
    [[nodiscard]] double return_seconds() const;
    /// Puts the camera where it is so many seconds into the video.
    void place(View& view, double seconds);

private:
    CameraRound(const View& view, std::vector<Change> moves, double time, double seconds);

    const View& scripted(double seconds);

    Scene opening_;  ///< holds only the view
    Timeline moves_;
    Scene now_;
    Timeline remaining_;
    double reached_ = 0;
    double time_;
    double length_;
    View first_;
    View last_;
};

}  // namespace wavetank
