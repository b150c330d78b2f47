#pragma once

#include <memory>
#include <optional>
#include <thread>
#include <utility>

#include "gl/glfw.hpp"
#include "gl/objects.hpp"
#include "gl/swap_chain.hpp"
#include "session/slow_runner.hpp"

namespace wavetank {

/// Keeps the window alive through a job that takes seconds. The job runs on another thread, with a context that shares
/// the solver's buffers. This one shows the last frame with a sign over it, and takes in events, which Input queues.
/// As it reads nothing of the session meanwhile, there is nothing to lock.
class Standby {
public:
    Standby(const gl::GlfwWindow& window, gl::SwapChain& swap_chain);
    Standby(const Standby&) = delete;
    Standby& operator=(const Standby&) = delete;
    ~Standby();

    /// A SlowRunner. The job may use OpenGL as solvers do, but neither GLFW nor ImGui.
    void run(const Job& job);
    /// Copies what has been drawn for the window, to show during the next job.
    void keep_frame();
    /// Gives up the second context, and the buffers that are still bound in it.
    void rest() { context_.reset(); }
    /// Whether events were taken in during a job, since the last call.
    [[nodiscard]] bool take_waited() { return std::exchange(waited_, false); }

private:
    class Sign;

    void draw(double seconds);

    const gl::GlfwWindow* window_;
    gl::SwapChain* swap_chain_;
    std::optional<gl::GlfwWindow> context_;
    gl::Texture frame_{"last frame"};  ///< top row first
    gl::Framebuffer framebuffer_{"last frame"};
    std::unique_ptr<Sign> sign_;
    std::thread::id own_thread_ = std::this_thread::get_id();
    bool waited_ = false;
};

}  // namespace wavetank
