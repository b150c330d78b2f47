#include <GLFW/glfw3.h>
#include <gtest/gtest.h>

#include <cstdlib>
#include <string>

#include "gl/context.hpp"
#include "gl/device.hpp"
#include "gl/glfw.hpp"

namespace wavetank::gl {
namespace {

TEST(Window, HasACurrentContextAndOutlivesAnother) {
    const GlfwWindow window(320, 200, "wavetank", false);
    EXPECT_EQ(glfwGetCurrentContext(), window.handle());
    { const GlfwWindow other(32, 32, "wavetank", false); }
    window.make_current();
    EXPECT_GE(query_device().major, 3);
}

TEST(Window, StandsInForEgl) {
    setenv("__EGL_VENDOR_LIBRARY_FILENAMES", "none.json", 1);
    const HeadlessContext context;
    EXPECT_NE(glfwGetCurrentContext(), nullptr);
    EXPECT_GE(query_device().major, 3);
}

TEST(Window, SaysWhenThereIsNoDisplay) {
    const char* display = std::getenv("DISPLAY");
    const std::string saved = display == nullptr ? "" : display;
    unsetenv("DISPLAY");
    EXPECT_THROW(GlfwWindow(32, 32, "wavetank", false), NoDisplay);
    setenv("DISPLAY", saved.c_str(), 1);
}

}  // namespace
}  // namespace wavetank::gl
