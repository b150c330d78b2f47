#pragma once

#include <memory>

struct GLFWwindow;

namespace wavetank::gl {

/// A Wayland compositor's word that it has shown a frame and wants the next. A hidden window gets none, which is its
/// only way to know. The word comes with GLFW's events.
class FrameCallback {
public:
    /// Null unless the window is on Wayland.
    static std::unique_ptr<FrameCallback> of(GLFWwindow* window);

    FrameCallback() = default;
    FrameCallback(const FrameCallback&) = delete;
    FrameCallback& operator=(const FrameCallback&) = delete;
    virtual ~FrameCallback() = default;

    /// Asks for it with the next swap, unless it is awaited already.
    virtual void request() = 0;
    [[nodiscard]] virtual bool awaited() const = 0;
};

}  // namespace wavetank::gl
