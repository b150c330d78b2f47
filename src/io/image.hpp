#pragma once

#include <cstdint>
#include <vector>

#include "io/files.hpp"

namespace wavetank {

struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;  ///< top row first, sRGB; alpha is ignored
};

/// Writes an RGB PNG, compressed for speed rather than size. The caller commits the file.
void write_png(OutputFile& file, const Image& image);

}  // namespace wavetank
