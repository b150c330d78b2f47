#pragma once

#include <optional>

#include "gui/window/input.hpp"
#include "render/camera.hpp"

namespace wavetank {

/// Orbits with the right button, pans with the middle one, and zooms with the wheel.
class CameraControl {
public:
    /// The view after an event at `pixel` of the camera's picture. Only an event `on_tank` starts a gesture.
    std::optional<View> handle(const InputEvent& event, Pixel pixel, bool on_tank, const Camera& camera);

private:
    enum class Gesture { none, orbit, pan };

    Gesture gesture_ = Gesture::none;
    Pixel last_;
};

}  // namespace wavetank
