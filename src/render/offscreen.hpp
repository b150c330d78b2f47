#pragma once

#include <glm/mat3x3.hpp>
#include <optional>
#include <tuple>

#include "gl/objects.hpp"
#include "render/pass.hpp"
#include "render/pixels.hpp"
#include "scene/color.hpp"

namespace wavetank {

/// What a canvas needs for 3-D views, at the size they are drawn: larger than the picture, the same, or smaller.
struct Offscreen {
    PixelSize size;
    bool like_window = false;  ///< in gl::window_format, top row first
    gl::Texture depth{"offscreen depth"};
    gl::Texture color{"offscreen colour"};  ///< unused while the colour goes straight to the picture
    gl::Framebuffer depth_only{"offscreen depth"};
    gl::Framebuffer color_only{"offscreen colour"};
    gl::Framebuffer both{"offscreen"};

    Target backdrop{"backdrop"};
    /// The view of the floor, the tank's size, its base height, the light and the colour that `backdrop` shows.
    /// It has no colour when it is transparent. The last is the edition of the sky, or 0 indoors.
    std::optional<std::tuple<glm::mat3, Vec2, float, glm::vec3, std::optional<Color>, int>> backdrop_content;

    /// `picture` takes the colour, unless it is null.
    void resize(PixelSize new_size, bool as_window, const gl::Texture* picture);

    [[nodiscard]] GLenum format() const { return like_window ? gl::window_format : GL_RGBA8; }

    /// 1 where there is only backdrop. `x` and `y` are fractions of the size, from the top left, and below 1.
    [[nodiscard]] double depth_at(double x, double y) const;
};

}  // namespace wavetank
