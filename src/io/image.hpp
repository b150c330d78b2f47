#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "io/files.hpp"

namespace wavetank {

struct Image {
    int width = 0;
    int height = 0;
    std::vector<std::uint8_t> rgba;   ///< top row first, sRGB, straight alpha
    std::vector<std::uint16_t> gray;  ///< in place of that, for a height map
};

/// What a file keeps of an Image.
enum class Channels { rgb, rgba, gray };

/// UTF-8 text that a PNG carries.
struct PngText {
    std::string keyword;
    std::string text;
};

/// Writes a PNG, compressed for speed rather than size. The caller commits the file.
void write_png(OutputFile& file, const Image& image, Channels channels = Channels::rgb, PngText text = {});
/// The bytes of such a file.
std::string png_bytes(const Image& image);

}  // namespace wavetank
