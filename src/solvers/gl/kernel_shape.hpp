#pragma once

#include <string>

namespace wavetank {

/// How the kernels for open water share out the cells. Every shape gives the same result, bit for bit.
struct KernelShape {
    int quads = 1;  ///< an invocation's width in vec4s: 1, 2 or 4
    int rows = 2;   ///< its height: a power of two up to 16
    int group_x = 32;
    int group_y = 8;     ///< at most 16 / rows
    int fused = 1;       ///< steps taken in one pass, where nothing else is near: 1, 4 or 8
    bool fetch = false;  ///< reads through texture views of the buffers

    bool operator==(const KernelShape&) const = default;
    /// Such as "4x2 cells, 32x8 invocations, 1 step".
    [[nodiscard]] std::string describe() const;
};

}  // namespace wavetank
