#include "gl/glfw.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include <cstdlib>

#include "gl/loader.hpp"

namespace wavetank::gl {
namespace {

std::string last_glfw_error() {
    const char* description = nullptr;
    glfwGetError(&description);
    return description == nullptr ? "no reason given" : description;
}

/// GLFW_WAYLAND_APP_ID. The library that is loaded may be 3.4 where the headers were 3.3's.
constexpr int wayland_app_id = 0x00026001;

void set_window_hints(bool visible, Version version, int robustness) {
    glfwDefaultWindowHints();
    glfwWindowHint(GLFW_VISIBLE, visible ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
    glfwWindowHint(GLFW_DEPTH_BITS, 0);
    glfwWindowHint(GLFW_STENCIL_BITS, 0);
    glfwWindowHint(GLFW_SAMPLES, 0);
    glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
    glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);  // macOS has no other kind
    glfwWindowHint(GLFW_OPENGL_DEBUG_CONTEXT, debug_wanted() ? GLFW_TRUE : GLFW_FALSE);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, version.major);
    glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, version.minor);
    glfwWindowHint(GLFW_CONTEXT_ROBUSTNESS, robustness);
    if (!visible) return;
    // By these names a desktop finds wavetank.desktop, and with it the icon.
    glfwWindowHintString(GLFW_X11_CLASS_NAME, "wavetank");
    glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "wavetank");
    int minor = 0;
    glfwGetVersion(nullptr, &minor, nullptr);
    if (minor >= 4) glfwWindowHintString(wayland_app_id, "wavetank");
}

}  // namespace

/// GLFW stays initialised while any window is open.
struct GlfwWindow::Library {
    Library() {
        glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
#if defined(__linux__) && defined(GLFW_PLATFORM_X11)
        // GLFW 3.4 would try Wayland regardless, whose library then complains on standard error.
        if (std::getenv("WAYLAND_DISPLAY") == nullptr) glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
#endif
        if (glfwInit() == GLFW_TRUE) return;
        throw NoDisplay(fmt::format("there is no display to open a window on ({})", last_glfw_error()));
    }
    Library(const Library&) = delete;
    Library(Library&&) = delete;
    Library& operator=(const Library&) = delete;
    Library& operator=(Library&&) = delete;
    ~Library() { glfwTerminate(); }

    static std::shared_ptr<Library> share() {
        static std::weak_ptr<Library> current;
        std::shared_ptr<Library> library = current.lock();
        if (!library) current = library = std::make_shared<Library>();
        return library;
    }
};

void GlfwWindow::Destroy::operator()(GLFWwindow* window) const {
    glfwDestroyWindow(window);
}

GlfwWindow::GlfwWindow(int width, int height, const std::string& title, bool visible) : library_(Library::share()) {
    for (const Version version : wanted_versions) {
        // Only a context that asks is told of a reset, and some drivers refuse to be asked.
        for (const int robustness : {GLFW_LOSE_CONTEXT_ON_RESET, GLFW_NO_ROBUSTNESS}) {
            major_ = version.major;
            minor_ = version.minor;
            robustness_ = robustness;
            set_window_hints(visible, version, robustness);
            window_.reset(glfwCreateWindow(width, height, title.c_str(), nullptr, nullptr));
            if (window_) break;
        }
        if (!window_) continue;
        make_current();
        if (load_functions(glfwGetProcAddress)) return;
    }
    throw Error(fmt::format("the window needs OpenGL 3.3 or later, which this display does not offer ({}). {}",
                            last_glfw_error(), driver_advice));
}

GlfwWindow GlfwWindow::shared() const {
    GlfwWindow other(library_);
    set_window_hints(false, {major_, minor_}, robustness_);
    other.window_.reset(glfwCreateWindow(16, 16, "", nullptr, handle()));
    if (!other.window_) throw Error(fmt::format("the graphics driver gives no second context ({})", last_glfw_error()));
    return other;
}

void GlfwWindow::make_current() const {
    glfwMakeContextCurrent(handle());
}

}  // namespace wavetank::gl
