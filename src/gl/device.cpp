#include "gl/device.hpp"

#include <glad/gl.h>

#include <algorithm>
#include <array>
#include <string_view>

namespace wavetank::gl {
namespace {

std::string device_string(GLenum name) {
    const GLubyte* text = glGetString(name);
    return text == nullptr ? "unknown" : reinterpret_cast<const char*>(text);
}

int device_integer(GLenum name) {
    GLint value = 0;
    glGetIntegerv(name, &value);
    return value;
}

bool names_software(std::string_view renderer) {
    constexpr std::array<std::string_view, 6> names{"llvmpipe",    "softpipe",          "SWR",
                                                    "SwiftShader", "Software Renderer", "Basic Render"};
    return std::ranges::any_of(names, [&](auto name) { return renderer.find(name) != std::string_view::npos; });
}

}  // namespace

Device query_device() {
    Device device;
    device.renderer = device_string(GL_RENDERER);
    device.version = device_string(GL_VERSION);
    device.major = device_integer(GL_MAJOR_VERSION);
    device.minor = device_integer(GL_MINOR_VERSION);
    device.software = names_software(device.renderer);
    device.compute = device.major > 4 || (device.major == 4 && device.minor >= 3);
    device.max_texture_size = std::min(device_integer(GL_MAX_TEXTURE_SIZE), device_integer(GL_MAX_RENDERBUFFER_SIZE));
    if (device.compute) {
        GLint64 bytes = 0;
        glGetInteger64v(GL_MAX_SHADER_STORAGE_BLOCK_SIZE, &bytes);
        device.max_storage_block = bytes;
    }
    return device;
}

}  // namespace wavetank::gl
