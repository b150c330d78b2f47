#include "gui/window/camera_control.hpp"

#include <GLFW/glfw3.h>

#include <cmath>
#include <utility>

namespace wavetank {

std::optional<View> CameraControl::handle(const InputEvent& event, Pixel pixel, bool on_tank, const Camera& camera) {
    constexpr double zoom_per_notch = 1.15;
    const Pixel from = std::exchange(last_, pixel);
    const bool ours = event.code == GLFW_MOUSE_BUTTON_RIGHT || event.code == GLFW_MOUSE_BUTTON_MIDDLE;
    switch (event.kind) {
        case InputEvent::Kind::press:
            if (ours && on_tank) {
                // A trackpad has no middle button, and the flat view has nothing to orbit.
                const bool pans = event.code == GLFW_MOUSE_BUTTON_MIDDLE || event.shift || camera.is_flat();
                gesture_ = pans ? Gesture::pan : Gesture::orbit;
            }
            break;
        case InputEvent::Kind::release:
            if (ours) gesture_ = Gesture::none;
            break;
        case InputEvent::Kind::wheel:
            if (on_tank) return camera.zoomed(pixel, std::pow(zoom_per_notch, event.turn));
            break;
        case InputEvent::Kind::move:
            if (gesture_ == Gesture::orbit) return camera.orbited(from, pixel);
            if (gesture_ == Gesture::pan) return camera.panned(from, pixel);
            break;
        default: break;
    }
    return std::nullopt;
}

}  // namespace wavetank
