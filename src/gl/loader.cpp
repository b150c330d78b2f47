#include "gl/loader.hpp"

#include <fmt/format.h>

#include <cstdio>
#include <cstdlib>

#include "gl/fence_guard.hpp"

namespace wavetank::gl {
namespace {

void GLAD_API_PTR on_debug_message(GLenum source, GLenum type, GLuint /*id*/, GLenum /*severity*/, GLsizei /*length*/,
                                   const GLchar* message, const void* /*user*/) {
    if (type != GL_DEBUG_TYPE_ERROR && type != GL_DEBUG_TYPE_UNDEFINED_BEHAVIOR) return;
    // These two become exceptions with better messages.
    if (source == GL_DEBUG_SOURCE_SHADER_COMPILER) return;
    if (std::string_view(message).find("OUT_OF_MEMORY") != std::string_view::npos) return;
    fmt::print(stderr, "OpenGL error: {}\n", message);
    std::abort();
}

}  // namespace

GLenum take_error() {
    constexpr GLenum context_lost = 0x0507;  // of KHR_robustness
    const GLenum error = glGetError();
    if (error == context_lost) throw ContextLost();
    return error;
}

bool debug_wanted() {
    const char* value = std::getenv("WAVETANK_GL_DEBUG");
    return value != nullptr && *value != '\0';
}

bool has_debug_output() {
    return GLAD_GL_VERSION_4_3 != 0 || GLAD_GL_KHR_debug != 0;
}

void debug_if_wanted() {
    if (!debug_wanted() || !has_debug_output()) return;
    glDebugMessageCallback(on_debug_message, nullptr);
    glEnable(GL_DEBUG_OUTPUT);
    glEnable(GL_DEBUG_OUTPUT_SYNCHRONOUS);
}

bool load_functions(GLADloadfunc find) {
    if (gladLoadGL(find) < GLAD_MAKE_VERSION(3, 3)) return false;
    debug_if_wanted();
    guard_llvmpipe_fences();
    return true;
}

}  // namespace wavetank::gl
