#pragma once

#include <memory>

#include "gl/wayland.hpp"

namespace wavetank::gl {

/// Shows a window's frames in time with the display. All waiting for the display happens in acquire() and present(),
/// so the time between them is work.
class SwapChain {
public:
    /// The window's context must be current. Without `vsync`, frames are shown as fast as they come.
    SwapChain(GLFWwindow* window, bool vsync);

    /// Waits until the window's framebuffer can be drawn to, and binds it.
    void acquire();
    /// May take in GLFW's events while it waits.
    void present();

    /// Whether nobody would see a frame.
    [[nodiscard]] bool hidden() const;

private:
    GLFWwindow* window_;
    std::unique_ptr<FrameCallback> callback_;
    bool overdue_ = false;  ///< the callback that is awaited
};

}  // namespace wavetank::gl
