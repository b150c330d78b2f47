#include "render/canvas.hpp"

#include <algorithm>
#include <cstddef>

namespace wavetank {

Image Canvas::read() const {
    const auto [width, height] = size();
    const std::ptrdiff_t stride = std::ptrdiff_t{4} * width;
    Image image{width, height, std::vector<std::uint8_t>(static_cast<std::size_t>(stride * height))};
    if (image.rgba.empty()) return image;
    framebuffer_.bind(GL_READ_FRAMEBUFFER);
    glReadPixels(0, 0, width, height, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
    for (int y = 0; y < height / 2; ++y) {
        const auto row = image.rgba.begin() + y * stride;
        std::swap_ranges(row, row + stride, image.rgba.end() - (y + 1) * stride);
    }
    // Blended overlays lower the alpha.
    for (std::size_t alpha = 3; alpha < image.rgba.size(); alpha += 4) image.rgba[alpha] = 255;
    return image;
}

void Canvas::blit_to(GLuint framebuffer, int x, int y, int width, int height) const {
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer);
    if (picture_.width() == 0) return;
    framebuffer_.bind(GL_READ_FRAMEBUFFER);
    glBlitFramebuffer(0, 0, picture_.width(), picture_.height(), x, y, x + width, y + height, GL_COLOR_BUFFER_BIT,
                      size() == PixelSize{width, height} ? GL_NEAREST : GL_LINEAR);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
}

void Canvas::bind() const {
    framebuffer_.bind();
    glViewport(0, 0, picture_.width(), picture_.height());
}

void Canvas::resize(PixelSize new_size) {
    if (new_size == size()) return;
    picture_.resize(new_size.width, new_size.height, GL_RGBA8);
    framebuffer_.attach(GL_COLOR_ATTACHMENT0, picture_);
    framebuffer_.require_complete();
}

void Canvas::begin_draft(PixelSize draft_size, int samples, bool direct) {
    const auto [width, height] = draft_size;
    const bool staged = samples == 0 && !direct;
    // What is not in use shrinks, to give its memory back.
    draft_.color.resize(staged ? width : 1, staged ? height : 1, GL_RGBA8);
    draft_.samples.resize(samples > 0 ? width : 1, samples > 0 ? height : 1, GL_RGBA8, samples);
    draft_.depth.resize(width, height, GL_DEPTH_COMPONENT32F, samples);
    draft_.size = draft_size;
    if (samples > 0) {
        draft_.framebuffer.attach(GL_COLOR_ATTACHMENT0, draft_.samples);
    } else {
        draft_.framebuffer.attach(GL_COLOR_ATTACHMENT0, direct ? picture_ : draft_.color);
    }
    draft_.framebuffer.attach(GL_DEPTH_ATTACHMENT, draft_.depth);
    draft_.framebuffer.require_complete();
    glViewport(0, 0, width, height);
}

double Canvas::depth_at(Pixel pixel) const {
    GLint bound = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    const int x = static_cast<int>(pixel.x * draft_.size.width / picture_.width());
    const int y = draft_.size.height - 1 - static_cast<int>(pixel.y * draft_.size.height / picture_.height());

    // Multisampled depth cannot be read, only copied.
    gl::Renderbuffer sample("picked depth");
    sample.resize(1, 1, GL_DEPTH_COMPONENT32F);
    gl::Framebuffer copy("picked depth");
    copy.attach(GL_DEPTH_ATTACHMENT, sample);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    draft_.framebuffer.bind(GL_READ_FRAMEBUFFER);
    glBlitFramebuffer(x, y, x + 1, y + 1, 0, 0, 1, 1, GL_DEPTH_BUFFER_BIT, GL_NEAREST);
    copy.bind(GL_READ_FRAMEBUFFER);
    float depth = 1;
    glReadPixels(0, 0, 1, 1, GL_DEPTH_COMPONENT, GL_FLOAT, &depth);
    glBindFramebuffer(GL_FRAMEBUFFER, static_cast<GLuint>(bound));
    return depth;
}

}  // namespace wavetank
