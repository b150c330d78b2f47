#include "render/drape.hpp"

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <system_error>
#include <vector>

#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Premultiplied, with each square of `factor` pixels a side made into one.
Image shrunk_drape(const Image& image, int factor) {
    Image result{(image.width + factor - 1) / factor, (image.height + factor - 1) / factor, {}};
    result.rgba.reserve(std::size_t{4} * result.width * result.height);
    const int whole = 255 * factor * factor;
    for (int y = 0; y < result.height; ++y) {
        for (int x = 0; x < result.width; ++x) {
            std::array<int, 4> sums{};
            for (int i = 0; i < factor * factor; ++i) {
                const std::size_t row = std::min(factor * y + i / factor, image.height - 1);
                const std::size_t column = std::min(factor * x + i % factor, image.width - 1);
                const std::uint8_t* pixel = &image.rgba[4 * (row * image.width + column)];
                for (int part = 0; part < 4; ++part) sums[part] += pixel[3] * (part < 3 ? pixel[part] : 255);
            }
            for (const int sum : sums) result.rgba.push_back(static_cast<std::uint8_t>((sum + whole / 2) / whole));
        }
    }
    return result;
}

gl::Texture drape_texture(const Image& image, int max_side) {
    const Image fitted = shrunk_drape(image, 1 + (std::max(image.width, image.height) - 1) / max_side);
    gl::Texture texture("drape");
    texture.resize(fitted.width, fitted.height, GL_RGBA8);
    texture.upload(fitted.rgba);
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_LINEAR);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_MIRRORED_REPEAT);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_MIRRORED_REPEAT);
    return texture;
}

}  // namespace

std::optional<std::string> Drape::update(const Folder& folder, const std::filesystem::path& name, int max_side,
                                         Reader read) {
    const std::filesystem::path file = name.empty() ? "" : folder / name;
    std::error_code missing;  // reading it says so better
    const auto written = std::filesystem::last_write_time(file, missing);
    if (file == file_ && written == written_) return std::nullopt;
    file_ = file;
    written_ = written;
    texture_.reset();
    ++edition_;
    try {
        if (!file.empty()) texture_ = drape_texture(read(file), max_side);
    } catch (const Error& error) {
        return error.what();
    }
    return std::nullopt;
}

}  // namespace wavetank
