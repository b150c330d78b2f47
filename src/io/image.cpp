#include "io/image.hpp"

#include <fmt/format.h>
#include <png.h>

#include <bit>
#include <cassert>
#include <csetjmp>
#include <exception>
#include <functional>

#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::size_t longest_plain_text = 65'536;

/// libpng is C, so an exception waits here while libpng leaves by longjmp.
struct PngOutput {
    std::function<void(std::string_view)> write;
    std::exception_ptr failure;
};

void write_png_bytes(png_structp png, png_bytep bytes, std::size_t count) {
    PngOutput& output = *static_cast<PngOutput*>(png_get_io_ptr(png));
    try {
        output.write({reinterpret_cast<const char*>(bytes), count});
    } catch (...) {
        output.failure = std::current_exception();
    }
    if (output.failure) png_longjmp(png, 1);
}

/// Has no objects with destructors, which longjmp would skip.
bool encode_png(png_structp png, png_infop info, PngOutput& output, const Image& image, Channels channels,
                PngText& text) {
    if (setjmp(png_jmpbuf(png)) != 0) return false;
    png_set_write_fn(png, &output, write_png_bytes, [](png_structp /*flushed by OutputFile*/) {});
    const bool gray = channels == Channels::gray;
    const int colors = channels == Channels::rgba ? PNG_COLOR_TYPE_RGB_ALPHA : PNG_COLOR_TYPE_RGB;
    png_set_IHDR(png, info, image.width, image.height, gray ? 16 : 8, gray ? PNG_COLOR_TYPE_GRAY : colors,
                 PNG_INTERLACE_NONE, PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    if (!gray) png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);  // heights are numbers, and have no gamma
    if (!text.keyword.empty()) {
        png_text chunk{};
        chunk.compression =
            text.text.size() > longest_plain_text ? PNG_ITXT_COMPRESSION_zTXt : PNG_ITXT_COMPRESSION_NONE;
        chunk.key = text.keyword.data();
        chunk.text = text.text.data();
        png_set_text(png, info, &chunk, 1);
    }
    png_set_compression_level(png, 1);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);  // cheap, and good on smooth shading
    png_write_info(png, info);
    if (channels == Channels::rgb) png_set_filler(png, 0, PNG_FILLER_AFTER);  // drops the alpha
    if (gray && std::endian::native == std::endian::little) png_set_swap(png);
    for (int y = 0; y < image.height; ++y) {
        const std::size_t first = static_cast<std::size_t>(image.width) * y;
        png_write_row(png, gray ? reinterpret_cast<png_const_bytep>(&image.gray[first]) : &image.rgba[4 * first]);
    }
    png_write_end(png, nullptr);
    return true;
}

void send_png(PngOutput output, const std::string& name, const Image& image, Channels channels, PngText text) {
    assert((channels == Channels::gray ? image.gray.size() : image.rgba.size() / 4) ==
           static_cast<std::size_t>(image.width) * image.height);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const bool written = info != nullptr && encode_png(png, info, output, image, channels, text);
    png_destroy_write_struct(&png, &info);
    if (output.failure) std::rethrow_exception(output.failure);
    if (!written) throw Error(fmt::format("{}: cannot encode a {}x{} picture", name, image.width, image.height));
}

}  // namespace

void write_png(OutputFile& file, const Image& image, Channels channels, PngText text) {
    send_png({[&](std::string_view bytes) { file.write(bytes); }}, file.path().string(), image, channels,
             std::move(text));
}

std::string png_bytes(const Image& image) {
    std::string result;
    send_png({[&](std::string_view bytes) { result += bytes; }}, "PNG", image, Channels::rgb, {});
    return result;
}

}  // namespace wavetank
