#include "render/offscreen.hpp"

namespace wavetank {

void Offscreen::resize(PixelSize new_size, bool as_window, const gl::Texture* picture) {
    if (new_size != size || as_window != like_window) backdrop_content.reset();
    size = new_size;
    like_window = as_window;
    depth.resize(size.width, size.height, GL_DEPTH_COMPONENT32F);
    depth.set_filter(GL_NEAREST);
    const PixelSize own = picture == nullptr ? size : PixelSize{1, 1};
    color.resize(own.width, own.height, format());

    depth_only.attach(GL_DEPTH_ATTACHMENT, depth);
    glDrawBuffer(GL_NONE);
    glReadBuffer(GL_NONE);
    color_only.attach(GL_COLOR_ATTACHMENT0, picture == nullptr ? color : *picture);
    both.attach(GL_COLOR_ATTACHMENT0, picture == nullptr ? color : *picture);
    both.attach(GL_DEPTH_ATTACHMENT, depth);
    both.require_complete();
}

double Offscreen::depth_at(double x, double y) const {
    GLint bound = 0;
    glGetIntegerv(GL_READ_FRAMEBUFFER_BINDING, &bound);
    depth_only.bind(GL_READ_FRAMEBUFFER);
    float value = 1;
    const auto row = static_cast<int>(y * size.height);
    glReadPixels(static_cast<int>(x * size.width), like_window ? row : size.height - 1 - row, 1, 1, GL_DEPTH_COMPONENT,
                 GL_FLOAT, &value);
    glBindFramebuffer(GL_READ_FRAMEBUFFER, static_cast<GLuint>(bound));
    return value;
}

}  // namespace wavetank
