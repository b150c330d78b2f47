#include "gui/window/framebuffer.hpp"

#include <GLFW/glfw3.h>
#include <glad/gl.h>

#include "gui/widgets/theme.hpp"

namespace wavetank {

PixelSize framebuffer_size(const gl::GlfwWindow& window) {
    PixelSize size;
    glfwGetFramebufferSize(window.handle(), &size.width, &size.height);
    return size;
}

void clear_window() {
    const ImVec4 surface = ImGui::ColorConvertU32ToFloat4(theme::surface);
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    glClearColor(surface.x, surface.y, surface.z, 1);
    glClear(GL_COLOR_BUFFER_BIT);
}

}  // namespace wavetank
