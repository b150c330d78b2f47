#include <fmt/format.h>
#include <png.h>

#include <array>
#include <csetjmp>
#include <cstdio>
#include <cstring>
#include <new>
#include <vector>

#include "io/bytes.hpp"
#include "io/decoders.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr png_alloc_size_t largest_png_text = 64U << 20U;

struct PngChunk {
    std::string_view whole;

    [[nodiscard]] std::string_view type() const { return whole.substr(4, 4); }
    [[nodiscard]] std::string_view data() const { return whole.substr(8, whole.size() - 12); }
};

/// Visits every chunk up to IEND. libpng would find a truncated file out only after the pixels had been allocated.
template <class Visit>
void for_each_png_chunk(std::string_view bytes, const std::string& source, Visit visit) {
    if (bytes.size() >= png_signature.size() && !bytes.starts_with(png_signature)) {
        throw InputError(fmt::format("{}: the PNG is damaged, as if it had been copied as text", source));
    }
    for (std::size_t at = png_signature.size(); !holds_at(bytes, at + 4, "IEND");) {
        const std::size_t size = 12 + number_at(bytes, at, 4, std::endian::big);
        if (at + size > bytes.size()) refuse_truncated_picture(source);
        visit(PngChunk{bytes.substr(at, size)});
        at += size;
    }
}

class PngReader {
public:
    PngReader(std::string_view bytes, const std::string& source)
        : rest_(bytes),
          source_(source),
          png_(png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, [](png_structp, png_const_charp) {})),
          info_(png_create_info_struct(png_)) {
        if (info_ == nullptr) throw std::bad_alloc();
        png_set_read_fn(png_, this, take);
        png_set_user_limits(png_, PNG_UINT_31_MAX, PNG_UINT_31_MAX);  // ours has the better message
        png_set_chunk_malloc_max(png_, largest_png_text);
    }
    PngReader(const PngReader&) = delete;
    PngReader& operator=(const PngReader&) = delete;
    ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

    /// `calls` must hold nothing with a destructor, which libpng's longjmp would skip.
    template <class Calls>
    void run(Calls calls) {
        if (setjmp(png_jmpbuf(png_)) != 0) {
            throw InputError(fmt::format("{}: the PNG is damaged ({})", source_, complaint_.data()));
        }
        calls(png_, info_);
    }

private:
    static void fail(png_structp png, png_const_charp message) {
        auto& complaint = static_cast<PngReader*>(png_get_error_ptr(png))->complaint_;
        std::snprintf(complaint.data(), complaint.size(), "%s", message);
        png_longjmp(png, 1);
    }

    static void take(png_structp png, png_bytep bytes, std::size_t count) {
        std::string_view& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
        if (count > rest.size()) png_error(png, "it ends too soon");
        std::memcpy(bytes, rest.data(), count);
        rest.remove_prefix(count);
    }

    std::string_view rest_;
    const std::string& source_;
    std::array<char, 200> complaint_{};
    png_structp png_;
    png_infop info_;
};

void ask_for_rgba(png_structp png, png_infop info, Tones tones) {
    png_set_expand(png);
    if (tones == Tones::grey) {
        png_set_expand_16(png);
        png_set_rgb_to_gray(png, PNG_ERROR_ACTION_NONE, -1, -1);
        png_set_gamma(png, 1, 1);  // or that would go through the file's gamma
    } else {
        png_set_scale_16(png);
        png_set_gray_to_rgb(png);
    }
    png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
    double gamma = 0;
    if (tones == Tones::shown && png_get_gAMA(png, info, &gamma) != 0) png_set_gamma(png, 2.2, gamma);
    png_set_interlace_handling(png);
    png_read_update_info(png, info);
}

}  // namespace

Decoded decode_png(std::string_view bytes, const std::string& source, Tones tones) {
    constexpr double best_deflation = 1032;
    Decoded decoded;
    std::size_t held = 0;
    for_each_png_chunk(bytes, source, [&](const PngChunk& chunk) {
        if (chunk.type() == "IDAT") held += chunk.data().size();
        if (chunk.type() == "eXIf") decoded.exif = chunk.data();
    });
    PngReader reader(bytes, source);
    png_uint_32 width = 0;
    png_uint_32 height = 0;
    int bits = 0;
    reader.run([&](png_structp png, png_infop info) {
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, reinterpret_cast<png_const_bytep>("iTXt\0zTXt"), 2);
        png_read_info(png, info);
        width = png_get_image_width(png, info);
        height = png_get_image_height(png, info);
        bits = png_get_bit_depth(png, info) * png_get_channels(png, info);
    });
    check_picture_size(width, height, held, best_deflation * 8 / bits, source);
    Image& image = decoded.image;
    image = {static_cast<int>(width), static_cast<int>(height), {}};
    image.rgba.resize(std::size_t{4} * width * height);
    std::vector<png_bytep> rows(height);
    for (std::size_t y = 0; y < height; ++y) rows[y] = &image.rgba[4 * y * width];
    bool coloured = false;
    reader.run([&](png_structp png, png_infop info) {
        ask_for_rgba(png, info, tones);
        png_read_image(png, rows.data());
        coloured = png_get_rgb_to_gray_status(png) != 0;
    });
    if (coloured) throw InputError(fmt::format("{}: the picture has colours, and a map must be grey", source));
    return decoded;
}

std::optional<std::string> text_in_png(std::string_view bytes, std::string_view keyword, const std::string& source) {
    if (!bytes.starts_with(png_signature)) return std::nullopt;
    // Editors may move the text behind the pixels, so libpng is shown it in front of none.
    const std::string label = std::string(keyword) + '\0';
    std::string front(png_signature);
    bool found = false;
    for_each_png_chunk(bytes, source, [&](const PngChunk& chunk) {
        const std::string_view type = chunk.type();
        const bool wanted =
            !found && (type == "iTXt" || type == "zTXt" || type == "tEXt") && chunk.data().starts_with(label);
        if (wanted || type == "IHDR" || type == "PLTE") front += chunk.whole;
        found = found || wanted;
    });
    if (!found) return std::nullopt;
    front.append("\0\0\0\0IDAT", 8);
    PngReader reader(front, source);
    png_textp texts = nullptr;
    reader.run([&](png_structp png, png_infop info) {
        png_read_info(png, info);
        if (png_get_text(png, info, &texts, nullptr) == 0) png_error(png, "the text in it cannot be read");
    });
    return texts->text;
}

}  // namespace wavetank
