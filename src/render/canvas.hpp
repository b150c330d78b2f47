#pragma once

#include <glm/vec2.hpp>
#include <optional>

#include "gl/objects.hpp"
#include "io/image.hpp"
#include "render/camera.hpp"
#include "render/offscreen.hpp"
#include "render/pixels.hpp"

namespace wavetank {

/// Waits for what is being drawn to a framebuffer of that size, and copies it.
Image read_picture(const gl::Framebuffer& framebuffer, PixelSize size);

/// An offscreen picture. It is empty until a Renderer draws to it, which also gives it its size.
class Canvas {
public:
    [[nodiscard]] PixelSize size() const { return {picture_.width(), picture_.height()}; }

    /// Says that the picture is only for the window, with its bottom-left corner here. A view that colours each pixel
    /// in one pass then draws straight into it, and the others draw as the window stores its pixels, which makes
    /// blit_to() cheap in software. Such a picture cannot be read or drawn over.
    void offer_window(std::optional<glm::ivec2> corner) { offered_ = corner; }
    [[nodiscard]] bool in_window() const { return in_window_.has_value(); }
    /// The picture's bottom-left corner in what bind() binds.
    [[nodiscard]] glm::ivec2 corner() const { return in_window_.value_or(glm::ivec2(0)); }

    /// Leaves the background out of the pictures that follow.
    void set_transparent(bool transparent) { transparent_ = transparent; }
    [[nodiscard]] bool transparent() const { return transparent_; }

    /// Waits for the drawing to finish. The image is opaque, or has straight alpha if the canvas is transparent.
    [[nodiscard]] Image read() const;

    /// Copies the picture to a rectangle of `framebuffer`, and leaves that bound. As everywhere in OpenGL, x and y
    /// give the rectangle's bottom-left corner, counted from the framebuffer's.
    void blit_to(GLuint framebuffer, int x, int y, int width, int height) const;

    /// Makes the finished picture the target of drawing, with a viewport to match, for overlays.
    void bind() const;

    /// RGBA8 in sRGB with premultiplied alpha, bottom row first.
    [[nodiscard]] const gl::Texture& texture() const { return picture_; }

private:
    friend class Renderer;

    void resize(PixelSize size, bool like_window);

    gl::Texture picture_{"picture"};
    gl::Framebuffer framebuffer_{"picture"};
    Offscreen offscreen_;
    bool transparent_ = false;
    bool like_window_ = false;  ///< in gl::window_format, top row first
    bool tiled_ = false;        ///< drawn in tiles, so offscreen_ holds the depths of the last tile only
    std::optional<glm::ivec2> offered_;
    std::optional<glm::ivec2> in_window_;
    std::optional<Camera> camera_;  ///< of the latest picture
};

}  // namespace wavetank
