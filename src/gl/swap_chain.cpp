#include "gl/swap_chain.hpp"

#include <GLFW/glfw3.h>

#include "base/stopwatch.hpp"
#include "gl/loader.hpp"

namespace wavetank::gl {

// On Wayland, a swap that waited for the display would wait for as long as the window is hidden.
SwapChain::SwapChain(GLFWwindow* window, bool vsync)
    : window_(window), callback_(vsync ? FrameCallback::of(window) : nullptr) {
    glfwSwapInterval(vsync && !callback_ ? 1 : 0);
}

// Many drivers return from a swap at once, and wait when something is next drawn to the window or must be finished.
void SwapChain::acquire() {  // NOLINT(readability-convert-member-functions-to-static): it is this window's
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glEnable(GL_SCISSOR_TEST);
    glScissor(0, 0, 1, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    glDisable(GL_SCISSOR_TEST);
    glFinish();
}

void SwapChain::present() {
    if (callback_) {
        constexpr double patience = 0.1;
        const Stopwatch waiting;
        while (callback_->awaited() && !overdue_ && waiting.seconds() < patience) glfwWaitEventsTimeout(patience / 4);
        overdue_ = callback_->awaited();
        callback_->request();
    }
    glfwSwapBuffers(window_);
    take_error();
}

bool SwapChain::hidden() const {
    return callback_ ? overdue_ && callback_->awaited() : glfwGetWindowAttrib(window_, GLFW_ICONIFIED) != 0;
}

}  // namespace wavetank::gl
