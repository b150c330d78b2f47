#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "io/image.hpp"

namespace wavetank {

inline constexpr int max_picture_side = 16'384;
inline constexpr std::uintmax_t largest_picture_file = 256U << 20U;

enum class Tones {
    shown,  ///< with a PNG's gamma applied, as in a viewer
    stored,
    grey  ///< as stored, but a pixel's four bytes are 16 bits of grey and of alpha, high byte first; only for a grey
          ///< PNG
};

/// Whether a file's bytes start as a PNG or a JPEG does.
bool is_image(std::string_view bytes);

/// A PNG or JPEG of any kind, the right way up, with straight alpha. Anything else is an InputError that names
/// `source`.
Image decode_image(std::string_view bytes, const std::string& source, Tones tones = Tones::shown);

Image read_image(const std::filesystem::path& path);

/// The text that a PNG carries under `keyword`. Nothing for other files.
std::optional<std::string> text_in_png(std::string_view bytes, std::string_view keyword, const std::string& source);

/// "GIF" and so on, if the bytes start as a kind of picture that is not read.
std::optional<std::string_view> other_image_kind(std::string_view bytes);

}  // namespace wavetank
