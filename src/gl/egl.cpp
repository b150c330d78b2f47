#include "gl/egl.hpp"

#include <glad/egl.h>

#include <algorithm>
#include <array>
#include <cstdlib>
#include <string_view>
#include <vector>

#include "gl/loader.hpp"
#include "wavetank/error.hpp"

namespace wavetank::gl {
namespace {

bool lists_extension(const char* extensions, std::string_view name) {
    return extensions != nullptr && std::string_view(extensions).find(name) != std::string_view::npos;
}

struct EglPlatform {
    EGLenum kind;
    void* device;
};

/// Graphics cards, then software devices, then Mesa's own choice.
std::vector<EglPlatform> egl_platforms() {
    const char* extensions = eglQueryString(EGL_NO_DISPLAY, EGL_EXTENSIONS);
    std::vector<EglPlatform> platforms;
    if (eglGetPlatformDisplayEXT == nullptr) return platforms;
    if (lists_extension(extensions, "EGL_EXT_platform_device") && eglQueryDevicesEXT != nullptr) {
        std::array<EGLDeviceEXT, 16> devices{};
        EGLint count = 0;
        eglQueryDevicesEXT(devices.size(), devices.data(), &count);
        for (EGLint i = 0; i < count; ++i) platforms.push_back({EGL_PLATFORM_DEVICE_EXT, devices.at(i)});
        std::ranges::stable_partition(platforms, [](const EglPlatform& platform) {
            return eglQueryDeviceStringEXT == nullptr ||
                   !lists_extension(eglQueryDeviceStringEXT(platform.device, EGL_EXTENSIONS),
                                    "EGL_MESA_device_software");
        });
    }
    if (lists_extension(extensions, "EGL_MESA_platform_surfaceless")) {
        platforms.push_back({EGL_PLATFORM_SURFACELESS_MESA, nullptr});
    }
    return platforms;
}

/// Mesa otherwise warns of every device that it tries and cannot open.
void silence_probing() {
#ifndef _WIN32
    setenv("EGL_LOG_LEVEL", "fatal", 0);
#endif
}

EGLConfig any_opengl_config(EGLDisplay display) {
    constexpr std::array<EGLint, 5> wanted{EGL_SURFACE_TYPE, EGL_PBUFFER_BIT, EGL_RENDERABLE_TYPE, EGL_OPENGL_BIT,
                                           EGL_NONE};
    EGLConfig config = nullptr;
    EGLint count = 0;
    eglChooseConfig(display, wanted.data(), &config, 1, &count);
    return count > 0 ? config : nullptr;
}

EGLContext create_egl_context(EGLDisplay display, Version version) {
    std::vector<EGLint> wanted{EGL_CONTEXT_MAJOR_VERSION,       version.major,
                               EGL_CONTEXT_MINOR_VERSION,       version.minor,
                               EGL_CONTEXT_OPENGL_PROFILE_MASK, EGL_CONTEXT_OPENGL_CORE_PROFILE_BIT};
    if (debug_wanted() && GLAD_EGL_VERSION_1_5 != 0) wanted.insert(wanted.end(), {EGL_CONTEXT_OPENGL_DEBUG, EGL_TRUE});
    wanted.push_back(EGL_NONE);
    // Only a context that asks is told of a reset, and some drivers refuse to be asked.
    std::vector<EGLint> told = wanted;
    told.insert(told.begin(), {EGL_CONTEXT_OPENGL_RESET_NOTIFICATION_STRATEGY, EGL_LOSE_CONTEXT_ON_RESET});
    EGLContext context = eglCreateContext(display, any_opengl_config(display), EGL_NO_CONTEXT, told.data());
    if (context != EGL_NO_CONTEXT) return context;
    return eglCreateContext(display, any_opengl_config(display), EGL_NO_CONTEXT, wanted.data());
}

}  // namespace

EglContext::EglContext() {
    silence_probing();
    if (gladLoaderLoadEGL(EGL_NO_DISPLAY) == 0) throw Error("the EGL library is missing or has no driver");
    for (const EglPlatform& platform : egl_platforms()) {
        if (open(eglGetPlatformDisplayEXT(platform.kind, platform.device, nullptr))) return;
    }
    throw Error("EGL has no device with that version");
}

EglContext::~EglContext() {
    close();
}

// A display is never terminated: all contexts of the process share it, and EGL does not count its users.
bool EglContext::open(void* display) {
    if (display == EGL_NO_DISPLAY || eglInitialize(display, nullptr, nullptr) == EGL_FALSE) return false;
    // Only an initialised display tells its version, and so which functions there are.
    if (gladLoaderLoadEGL(display) < GLAD_MAKE_VERSION(1, 4) || eglBindAPI(EGL_OPENGL_API) == EGL_FALSE) return false;
    display_ = display;
    for (const Version version : wanted_versions) {
        context_ = create_egl_context(display, version);
        if (context_ == EGL_NO_CONTEXT) continue;
        make_current();
        if (eglGetCurrentContext() == context_ && load_functions(eglGetProcAddress)) return true;
        close();
    }
    return false;
}

void EglContext::close() {
    if (eglGetCurrentContext() == context_) eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, EGL_NO_CONTEXT);
    eglDestroyContext(display_, context_);
    context_ = EGL_NO_CONTEXT;
}

void EglContext::make_current() const {
    eglBindAPI(EGL_OPENGL_API);
    eglMakeCurrent(display_, EGL_NO_SURFACE, EGL_NO_SURFACE, context_);
}

}  // namespace wavetank::gl
