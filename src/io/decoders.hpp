#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "io/image_read.hpp"

// What decode_image() is made of.
namespace wavetank {

inline constexpr std::string_view png_signature = "\x89PNG\r\n\x1a\n";
inline constexpr std::string_view jpeg_signature = "\xFF\xD8\xFF";

/// A picture as it is stored, before it is turned upright.
struct Decoded {
    Image image;
    std::string exif;  ///< from its TIFF header on
};

Decoded decode_png(std::string_view bytes, const std::string& source, Tones tones);
Decoded decode_jpeg(std::string_view bytes, const std::string& source);

/// Refuses a picture over the limit, or one whose `held` bytes could not fill it at `pixels_per_byte`.
void check_picture_size(std::uint32_t width, std::uint32_t height, std::size_t held, double pixels_per_byte,
                        const std::string& source);

[[noreturn]] void refuse_truncated_picture(const std::string& source);

}  // namespace wavetank
