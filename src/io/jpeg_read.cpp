#include <fmt/format.h>

#include <array>
#include <csetjmp>
#include <cstdio>
#include <span>
#include <vector>

// These two need <cstdio> first, and each other in this order.
// clang-format off
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

#include "io/decoders.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

class JpegReader {
public:
    explicit JpegReader(const std::string& source) : source_(source) {
        info.err = jpeg_std_error(&errors_);
        errors_.error_exit = fail;
        errors_.emit_message = notice;
        info.client_data = this;
    }
    JpegReader(const JpegReader&) = delete;
    JpegReader& operator=(const JpegReader&) = delete;
    ~JpegReader() { jpeg_destroy_decompress(&info); }

    /// `calls` must hold nothing with a destructor, which the longjmp would skip.
    template <class Calls>
    void run(Calls calls) {
        if (setjmp(escape_) != 0) refuse();
        calls();
    }

    jpeg_decompress_struct info{};

private:
    static void fail(j_common_ptr common) { std::longjmp(static_cast<JpegReader*>(common->client_data)->escape_, 1); }

    /// libjpeg only warns of lost pixels, and fills them with grey, which a drawing would take for walls.
    static void notice(j_common_ptr common, int level) {
        const int code = common->err->msg_code;
        const bool harmless = code == JWRN_EXTRANEOUS_DATA || code == JWRN_JFIF_MAJOR || code == JWRN_ADOBE_XFORM ||
                              code == JWRN_NOT_SEQUENTIAL;
        if (level < 0 && !harmless) fail(common);
    }

    [[noreturn]] void refuse() {
        if (errors_.msg_code == JWRN_JPEG_EOF) refuse_truncated_picture(source_);
        std::array<char, JMSG_LENGTH_MAX> complaint{};
        errors_.format_message(reinterpret_cast<j_common_ptr>(&info), complaint.data());
        throw InputError(fmt::format("{}: the JPEG cannot be read ({})", source_, complaint.data()));
    }

    const std::string& source_;
    jpeg_error_mgr errors_{};
    std::jmp_buf escape_{};
};

std::string exif_of(const jpeg_decompress_struct& info) {
    constexpr std::string_view label("Exif\0\0", 6);
    for (jpeg_saved_marker_ptr marker = info.marker_list; marker != nullptr; marker = marker->next) {
        const std::string_view data(reinterpret_cast<const char*>(marker->data), marker->data_length);
        if (data.starts_with(label)) return std::string(data.substr(label.size()));
    }
    return {};
}

/// Adobe's files, which are nearly all, store how much ink is left out.
void inks_to_rgba(std::span<std::uint8_t> pixels, bool adobe) {
    const auto light = [&](std::uint8_t level) { return adobe ? level : 255 - level; };
    for (std::size_t at = 0; at < pixels.size(); at += 4) {
        for (std::size_t n = at; n < at + 3; ++n) pixels[n] = (light(pixels[n]) * light(pixels[at + 3]) + 127) / 255;
        pixels[at + 3] = 255;
    }
}

}  // namespace

Decoded decode_jpeg(std::string_view bytes, const std::string& source) {
    constexpr double most_pixels_per_byte = 8 * 64;  // a block of 8 by 8 takes at least a bit
    JpegReader reader(source);
    jpeg_decompress_struct& info = reader.info;
    reader.run([&] {
        jpeg_create_decompress(&info);
        jpeg_mem_src(&info, reinterpret_cast<const unsigned char*>(bytes.data()), bytes.size());
        jpeg_save_markers(&info, JPEG_APP0 + 1, 0xFFFF);
        jpeg_read_header(&info, TRUE);
    });
    const std::string_view scans = bytes.substr(bytes.size() - info.src->bytes_in_buffer);
    // Arithmetic coding can fit a blank page into a few bytes.
    check_picture_size(info.image_width, info.image_height, scans.size(),
                       most_pixels_per_byte * (info.arith_code != 0 ? 1024 : 1), source);
    if (scans.find("\xFF\xD9") == std::string_view::npos) refuse_truncated_picture(source);

    Decoded decoded{{static_cast<int>(info.image_width), static_cast<int>(info.image_height), {}}, exif_of(info)};
    std::vector<std::uint8_t>& rgba = decoded.image.rgba;
    rgba.resize(std::size_t{4} * info.image_width * info.image_height);
    const bool inks = info.num_components == 4;
    info.out_color_space = inks ? JCS_CMYK : JCS_EXT_RGBA;
    reader.run([&] {
        jpeg_start_decompress(&info);
        while (info.output_scanline < info.output_height) {
            JSAMPROW row = &rgba[std::size_t{4} * info.output_width * info.output_scanline];
            jpeg_read_scanlines(&info, &row, 1);
        }
    });
    if (inks) inks_to_rgba(rgba, info.saw_Adobe_marker != 0);
    return decoded;
}

}  // namespace wavetank
