#pragma once

#include "gl/glfw.hpp"
#include "render/pixels.hpp"

// The window's own framebuffer.
namespace wavetank {

PixelSize framebuffer_size(const gl::GlfwWindow& window);

/// Binds it, and fills it with the panels' background.
void clear_window();

}  // namespace wavetank
