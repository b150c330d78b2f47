#pragma once

#include <algorithm>

#include "gl/device.hpp"
#include "scene/scene.hpp"

// How a live frame's time is shared out.
namespace wavetank {

/// The seconds that the parts of the last frame took.
struct FrameCosts {
    double play = 0;
    double draw = 0;
    double other = 0;
};

/// A frame that takes this long, with room for a hiccup, still makes 30 a second.
inline constexpr double slowest_smooth_frame = 0.029;

/// Seconds that the solver may take: what is left of that frame, but at least 8 ms and a third of the drawing time.
inline double playing_budget(const FrameCosts& costs) {
    constexpr double least = 0.008;
    return std::max({slowest_smooth_frame - costs.draw - costs.other, least, costs.draw / 3});
}

/// Drawing aims for 60 frames a second, or without a GPU for 30 in 3-D and 20 in the water view.
/// Returns its seconds, from which a heavy solver takes at most a quarter of the frame.
inline double drawing_budget(const gl::Device& device, ViewMode mode, const FrameCosts& costs) {
    constexpr double software_water_frame = 0.050;
    double frame = device.software && mode != ViewMode::flat ? slowest_smooth_frame : slowest_smooth_frame / 2;
    if (device.software && mode == ViewMode::water) frame = software_water_frame;
    return std::max(frame - costs.other - std::min(costs.play, frame / 4), frame / 3);
}

}  // namespace wavetank
