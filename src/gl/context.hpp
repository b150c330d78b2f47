#pragma once

#include <optional>

#include "gl/egl.hpp"
#include "gl/glfw.hpp"

namespace wavetank::gl {

/// An OpenGL 4.3 context, or else 3.3, that needs no display: from EGL, or failing that from a hidden window.
/// It has no default framebuffer to count on.
class HeadlessContext {
public:
    /// Makes it current. Throws an Error that says what is missing and what to install.
    HeadlessContext();

    void make_current() const;

private:
    std::optional<EglContext> egl_;
    std::optional<GlfwWindow> window_;
};

}  // namespace wavetank::gl
