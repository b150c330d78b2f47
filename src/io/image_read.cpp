#include "io/image_read.hpp"

#include <fmt/format.h>

#include <cstring>
#include <utility>

#include "io/bytes.hpp"
#include "io/decoders.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// From 1, which is upright, to 8.
int exif_orientation(std::string_view exif) {
    constexpr std::uint64_t orientation_tag = 0x112;
    constexpr std::size_t entry_size = 12;
    const std::endian order = exif.starts_with("MM") ? std::endian::big : std::endian::little;
    const std::size_t directory = number_at(exif, 4, 4, order);
    for (std::size_t n = 0; n < number_at(exif, directory, 2, order); ++n) {
        const std::size_t entry = directory + 2 + n * entry_size;
        if (number_at(exif, entry, 2, order) != orientation_tag) continue;
        const bool wide = number_at(exif, entry + 2, 2, order) == 4;
        const std::uint64_t value = number_at(exif, entry + 8, wide ? 4 : 2, order);
        return value >= 1 && value <= 8 ? static_cast<int>(value) : 1;
    }
    return 1;
}

Image upright(Image stored, int orientation) {
    if (orientation == 1) return stored;
    const bool transposed = orientation > 4;
    const bool from_right = orientation == 2 || orientation == 3 || orientation == 7 || orientation == 8;
    const bool from_bottom = orientation == 3 || orientation == 4 || orientation == 6 || orientation == 7;
    Image shown{transposed ? stored.height : stored.width, transposed ? stored.width : stored.height, {}};
    shown.rgba.resize(stored.rgba.size());
    for (std::size_t y = 0; std::cmp_less(y, stored.height); ++y) {
        const std::size_t row = from_bottom ? stored.height - 1 - y : y;
        for (std::size_t x = 0; std::cmp_less(x, stored.width); ++x) {
            const std::size_t column = from_right ? stored.width - 1 - x : x;
            const std::size_t place = transposed ? column * shown.width + row : row * shown.width + column;
            std::memcpy(&shown.rgba[4 * place], &stored.rgba[4 * (y * stored.width + x)], 4);
        }
    }
    return shown;
}

}  // namespace

void refuse_truncated_picture(const std::string& source) {
    throw InputError(fmt::format("{}: the picture is truncated; copy or save it again", source));
}

void check_picture_size(std::uint32_t width, std::uint32_t height, std::size_t held, double pixels_per_byte,
                        const std::string& source) {
    if (std::max(width, height) > max_picture_side) {
        throw InputError(
            fmt::format("{}: the picture is {} by {} pixels, and the limit is 16,384 a side; scale it down", source,
                        width, height));
    }
    if (static_cast<double>(width) * height > static_cast<double>(held) * pixels_per_byte) {
        throw InputError(fmt::format("{}: the picture is truncated: it claims {} by {} pixels, in only {} bytes",
                                     source, width, height, held));
    }
}

bool is_image(std::string_view bytes) {
    return bytes.starts_with(png_signature.substr(0, 4)) || bytes.starts_with(jpeg_signature);
}

std::optional<std::string_view> other_image_kind(std::string_view bytes) {
    using namespace std::string_view_literals;
    if (bytes.starts_with("GIF87a") || bytes.starts_with("GIF89a")) return "GIF";
    if (bytes.starts_with("BM") && holds_at(bytes, 6, "\0\0\0\0"sv)) return "BMP";
    if (bytes.starts_with("II*\0"sv) || bytes.starts_with("MM\0*"sv)) return "TIFF";
    if (bytes.starts_with("RIFF") && holds_at(bytes, 8, "WEBP")) return "WebP";
    if (holds_at(bytes, 4, "ftyphei") || holds_at(bytes, 4, "ftypmif1")) return "HEIC";
    if (holds_at(bytes, 4, "ftypavif")) return "AVIF";
    if (bytes.starts_with("%PDF-")) return "PDF";
    if (bytes.starts_with('<') && bytes.substr(0, 1024).find("<svg") != std::string_view::npos) return "SVG";
    return std::nullopt;
}

Image decode_image(std::string_view bytes, const std::string& source, Tones tones) {
    if (const auto kind = other_image_kind(bytes)) {
        throw InputError(fmt::format("{}: this picture's format is {}; save it as PNG or JPEG", source, *kind));
    }
    if (bytes.empty()) throw InputError(fmt::format("{}: the file is empty", source));
    if (!is_image(bytes)) throw InputError(fmt::format("{}: this is not a PNG or JPEG picture", source));
    if (tones == Tones::grey && bytes.starts_with(jpeg_signature))
        throw InputError(
            fmt::format("{}: a JPEG does not keep its levels exactly; save the map as a grey PNG", source));
    Decoded decoded = bytes.starts_with(jpeg_signature) ? decode_jpeg(bytes, source) : decode_png(bytes, source, tones);
    return upright(std::move(decoded.image), exif_orientation(decoded.exif));
}

Image read_image(const std::filesystem::path& path) {
    return decode_image(read_file(path, largest_picture_file), path.string());
}

}  // namespace wavetank
