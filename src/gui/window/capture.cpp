#include "gui/window/capture.hpp"

#include <algorithm>
#include <cmath>
#include "gl/loader.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

Recording::Recording(const std::filesystem::path& folder, Kind kind, PixelSize size, int fps, bool with_panels)
    : path_(new_capture(folder, kind == Kind::video ? ".mp4" : "")),
      size_(size),
      fps_(fps),
      with_panels_(with_panels),
      sink_(open_frames(kind == Kind::video ? path_ : path_ / "%05d.png", {size.width, size.height, 1.0 * fps, true})) {
}

void Recording::add(Image frame) {
    sink_->add(std::move(frame));
    ++frames_;
}

void Recording::add_sound(const Simulation& simulation, double time) {
    soundtrack_.show(simulation, time);
    soundtrack_.write(*sink_);
}

Image WindowGrabber::grab(PixelSize window, PixelSize size) {
    texture_.resize(size.width, size.height, GL_RGBA8);
    framebuffer_.attach(GL_COLOR_ATTACHMENT0, texture_);
    framebuffer_.bind();
    glClearColor(0, 0, 0, 1);
    glClear(GL_COLOR_BUFFER_BIT);
    const double scale =
        std::min(static_cast<double>(size.width) / window.width, static_cast<double>(size.height) / window.height);
    const auto x = static_cast<int>(std::lround((size.width - scale * window.width) / 2));
    const auto y = static_cast<int>(std::lround((size.height - scale * window.height) / 2));
    glBindFramebuffer(GL_READ_FRAMEBUFFER, 0);
    // Upside down, because an Image starts with its top row.
    glBlitFramebuffer(0, 0, window.width, window.height, x, size.height - y, size.width - x, y, GL_COLOR_BUFFER_BIT,
                      window == size ? GL_NEAREST : GL_LINEAR);
    framebuffer_.bind();
    Image image{size.width, size.height, std::vector<std::uint8_t>(std::size_t{4} * size.width * size.height)};
    glReadPixels(0, 0, size.width, size.height, GL_RGBA, GL_UNSIGNED_BYTE, image.rgba.data());
    if (gl::take_error() == GL_OUT_OF_MEMORY) throw Error("the graphics device is out of memory for the picture.");
    return image;
}

}  // namespace wavetank
