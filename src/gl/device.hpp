#pragma once

#include <cstdint>
#include <string>

namespace wavetank::gl {

struct Device {
    std::string renderer;
    std::string version;
    int major = 0;
    int minor = 0;
    bool software = false;  ///< draws on the CPU
    bool compute = false;   ///< OpenGL 4.3 or later
    int max_texture_size = 0;
    std::int64_t max_storage_block = 0;  ///< bytes; 0 without compute shaders
};

/// Describes the current context.
Device query_device();

}  // namespace wavetank::gl
