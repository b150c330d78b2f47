#include "io/image.hpp"

#include <fmt/core.h>
#include <png.h>

#include <cassert>
#include <csetjmp>
#include <exception>

#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// libpng is C, so an exception waits here while libpng leaves by longjmp.
struct PngOutput {
    OutputFile* file = nullptr;
    std::exception_ptr failure;
};

void write_png_bytes(png_structp png, png_bytep bytes, std::size_t count) {
    PngOutput& output = *static_cast<PngOutput*>(png_get_io_ptr(png));
    try {
        output.file->write(std::as_bytes(std::span(bytes, count)));
    } catch (...) {
        output.failure = std::current_exception();
    }
    if (output.failure) png_longjmp(png, 1);
}

/// Has no objects with destructors, which longjmp would skip.
bool encode_png(png_structp png, png_infop info, PngOutput& output, const Image& image) {
    if (setjmp(png_jmpbuf(png)) != 0) return false;
    png_set_write_fn(png, &output, write_png_bytes, [](png_structp /*flushed by OutputFile*/) {});
    png_set_IHDR(png, info, image.width, image.height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_sRGB(png, info, PNG_sRGB_INTENT_PERCEPTUAL);
    png_set_compression_level(png, 1);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_UP);  // cheap, and good on smooth shading
    png_write_info(png, info);
    png_set_filler(png, 0, PNG_FILLER_AFTER);  // drops the alpha
    for (int y = 0; y < image.height; ++y) png_write_row(png, &image.rgba[std::size_t{4} * image.width * y]);
    png_write_end(png, nullptr);
    return true;
}

}  // namespace

void write_png(OutputFile& file, const Image& image) {
    assert(image.rgba.size() == std::size_t{4} * image.width * image.height);
    PngOutput output{.file = &file};
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, nullptr, nullptr, nullptr);
    png_infop info = png_create_info_struct(png);
    const bool written = info != nullptr && encode_png(png, info, output, image);
    png_destroy_write_struct(&png, &info);
    if (output.failure) std::rethrow_exception(output.failure);
    if (!written) {
        throw Error(fmt::format("{}: cannot encode a {}x{} picture", file.path().string(), image.width, image.height));
    }
}

}  // namespace wavetank
