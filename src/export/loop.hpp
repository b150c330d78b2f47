#pragma once

#include <string>
#include <vector>

#include "export/camera_round.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// A scene made ready for a loop.
struct LoopPlan {
    Scene scene;
    double time = 0;                    ///< the earliest start
    std::string obstacle;               ///< why it cannot repeat by itself; empty if it may, once it has settled
    std::vector<std::string> notes;     ///< tell the user which settings were changed to fit
    std::optional<CameraRound> camera;  ///< its moves are no longer among the scene's changes
};

/// Fits every period in the scene to a loop of `seconds` of video that starts at `earliest` or later.
LoopPlan plan_loop(Scene scene, double earliest, double seconds);

}  // namespace wavetank
