#include "render/canvas.hpp"

#include <algorithm>
#include <cstddef>
#include <utility>

#include "gl/loader.hpp"

namespace wavetank {

Image read_picture(const gl::Framebuffer& framebuffer, PixelSize size) {
    const auto [width, height] = size;
    const std::ptrdiff_t stride = std::ptrdiff_t{4} * width;
    Image image{width, height, std::vector<std::uint8_t>(static_cast<std::size_t>(stride * height))};
    if (image.rgba.empty()) return image;
    framebuffer.bind(GL_READ_FRAMEBUFFER);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
    // Drivers may put off finding the memory until they draw.
    if (gl::take_error() == GL_OUT_OF_MEMORY) {
        throw Error("the graphics device is out of memory for the picture. Try a smaller one.");
    }
    for (int y = 0; y < height / 2; ++y) {
        const auto row = image.rgba.begin() + y * stride;
        std::swap_ranges(row, row + stride, image.rgba.end() - (y + 1) * stride);
    }
    return image;
}

Image Canvas::read() const {
    Image image = read_picture(framebuffer_, size());
    if (transparent_) {
        for (std::size_t i = 0; i < image.rgba.size(); i += 4) {
            std::uint8_t* pixel = &image.rgba[i];
            const int alpha = pixel[3];
            for (int part = 0; part < 3 && alpha > 0 && alpha < 255; ++part) {
                pixel[part] = static_cast<std::uint8_t>(std::min(255, (255 * pixel[part] + alpha / 2) / alpha));
            }
        }
        return image;
    }
    // Blended overlays lower the alpha.
    for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) image.rgba[alpha] = 255;
    return image;
}

void Canvas::blit_to(GLuint framebuffer, int x, int y, int width, int height) const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (picture_.width() == 0) return;
    framebuffer_.bind(GL_READ_FRAMEBUFFER);
    const auto [first, last] = like_window_ ? std::pair(y + height, y) : std::pair(y, y + height);
    glBlitFramebuffer(0, 0, picture_.width(), picture_.height(), x, first, x + width, last, GL_COLOR_BUFFER_BIT,
                      size() == PixelSize{width, height} ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
}

void Canvas::bind() const {
    glBindFramebuffer(GL_FRAMEBUFFER, in_window() ? 0 : framebuffer_.id());
    glViewport(corner().x, corner().y, picture_.width(), picture_.height());
}

void Canvas::resize(PixelSize new_size, bool like_window) {
    if (new_size == size() && like_window == like_window_) return;
    picture_.resize(new_size.width, new_size.height, like_window ? gl::window_format : GL_RGBA8);
    like_window_ = like_window;
    framebuffer_.attach(GL_COLOR_ATTACHMENT0, picture_);
    framebuffer_.require_complete();
}

}  // namespace wavetank
