#pragma once

#include <memory>
#include <string>

#include "wavetank/error.hpp"

struct GLFWwindow;

namespace wavetank::gl {

/// There is no screen to open a window on.
class NoDisplay : public Error {
public:
    using Error::Error;
};

/// A window with an OpenGL 4.3 context, or else 3.3, which is current on construction. Its framebuffer has colour
/// only. Use it on the main thread.
class GlfwWindow {
public:
    /// Throws NoDisplay, or an Error that says what the driver lacks.
    GlfwWindow(int width, int height, const std::string& title, bool visible);

    /// A hidden window for another thread to work in. Its context has this one's buffers, textures and programs, but
    /// not its framebuffers, vertex arrays or queries. The current context stays current.
    [[nodiscard]] GlfwWindow shared() const;

    [[nodiscard]] GLFWwindow* handle() const { return window_.get(); }
    void make_current() const;

private:
    struct Library;
    struct Destroy {
        void operator()(GLFWwindow* window) const;
    };

    explicit GlfwWindow(std::shared_ptr<Library> library) : library_(std::move(library)) {}

    std::shared_ptr<Library> library_;
    int major_ = 0;
    int minor_ = 0;
    int robustness_ = 0;
    std::unique_ptr<GLFWwindow, Destroy> window_;
};

}  // namespace wavetank::gl
