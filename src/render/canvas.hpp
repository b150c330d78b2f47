#pragma once

#include <optional>

#include "gl/objects.hpp"
#include "io/image.hpp"
#include "render/camera.hpp"
#include "render/draft.hpp"
#include "render/pixels.hpp"

namespace wavetank {

/// An offscreen picture. It is empty until a Renderer draws to it, which also gives it its size.
class Canvas {
public:
    [[nodiscard]] PixelSize size() const { return {picture_.width(), picture_.height()}; }

    /// Waits for the drawing to finish. The image is opaque.
    [[nodiscard]] Image read() const;

    /// Copies the picture to a rectangle of `framebuffer`, and leaves that bound. As everywhere in OpenGL, x and y
    /// give the rectangle's bottom-left corner, counted from the framebuffer's.
    void blit_to(GLuint framebuffer, int x, int y, int width, int height) const;

    /// Makes the finished picture the target of drawing, with a viewport to match, for overlays.
    void bind() const;

    /// RGBA8 in sRGB, bottom row first.
    [[nodiscard]] const gl::Texture& texture() const { return picture_; }

private:
    friend class Renderer;

    void resize(PixelSize size);

    gl::Texture picture_{"picture"};
    gl::Framebuffer framebuffer_{"picture"};
    Draft draft_;
    std::optional<Camera> camera_;  ///< of the latest picture
};

}  // namespace wavetank
