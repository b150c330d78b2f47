#pragma once

#include <glad/gl.h>

#include <array>
#include <string_view>

#include "wavetank/error.hpp"

// What every way of making a context has in common.
namespace wavetank::gl {

struct Version {
    int major;
    int minor;
};

/// In order of preference: 4.3 has compute shaders, and 3.3 is enough for the views.
inline constexpr std::array<Version, 2> wanted_versions{{{4, 3}, {3, 3}}};

inline constexpr std::string_view driver_advice =
#ifdef __linux__
    "Install the driver for your graphics card, or Mesa, which needs none "
    "(on Debian and Ubuntu: sudo apt install libegl1 libgl1 libgl1-mesa-dri).";
#else
    "Install the current driver for your graphics card.";
#endif

/// The driver has reset the device, and all that was on it is gone.
class ContextLost : public Error {
public:
    ContextLost() : Error("the graphics driver has reset the device, and what was on it is lost") {}
};

/// Takes OpenGL's latest error, and throws if the context is lost. Call it after reading results back.
GLenum take_error();

/// Whether WAVETANK_GL_DEBUG is set. Contexts are then debug contexts, and any OpenGL error aborts.
bool debug_wanted();

/// Whether the current context has debug messages and labels.
bool has_debug_output();

/// Turns on the current context's debug output, if that is wanted.
void debug_if_wanted();

/// Loads the functions of the current context and turns on debug output, if wanted. False if it is older than 3.3.
bool load_functions(GLADloadfunc find);

}  // namespace wavetank::gl
