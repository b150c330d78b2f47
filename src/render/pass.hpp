#pragma once

#include <functional>
#include <list>
#include <string>
#include <string_view>
#include <utility>

#include "base/vec2.hpp"
#include "gl/objects.hpp"
#include "gl/program.hpp"
#include "render/pixels.hpp"

namespace wavetank {

/// Where each texture is bound. A program's sampler of the same name, such as u_field, reads it.
enum TextureUnit {
    field_unit = 1,
    palette_unit,
    paint_unit,
    footprint_unit,
    horizon_unit,
    source_unit,
    offscreen_unit,
    picture_unit,
    ground_unit,
    floor_unit,
    floor_light_unit,
    sky_unit,
    coat_unit,
    bed_unit,
    land_unit,
    ripples_unit
};

/// Lays what is drawn, with premultiplied alpha, over what is there, until the end of the scope.
class Blending {
public:
    Blending();
    Blending(const Blending&) = delete;
    Blending& operator=(const Blending&) = delete;
    ~Blending() { glDisable(GL_BLEND); }
};

/// Makes the bound vertex array read three vec3s a vertex from the buffer.
void lay_out_three_vectors(const gl::Buffer& vertices);

/// Compiles the programs under shaders/view as they are needed, and keeps the latest.
class Shaders {
public:
    /// There are hundreds of variants, and a driver may hold megabytes for each. A frame uses far fewer than this.
    static constexpr std::size_t most_kept = 40;

    /// `software` rewrites them to suit a renderer without a GPU.
    explicit Shaders(bool software = false) : software_(software) {}

    /// Makes the program current. It lives until `most_kept` others have been used.
    const gl::Program& use(std::string_view vertex, std::string_view fragment, std::string_view defines = {});

    /// As use(), for a fragment shader that is run by fill().
    const gl::Program& use_pass(std::string_view fragment, std::string_view defines = {}) {
        return use("pass.vert", fragment, defines);
    }

    /// Runs the current program on every pixel of the viewport.
    void fill() const;

    /// Draws triangles that the current program works out from their vertices' numbers.
    void draw_vertices(int count) const;

    /// Runs the current program, whose vertex shader uses common/box.glsl, on the pixels that its box covers. With
    /// hull.vert, those are all that the tank may cover.
    void fill_hull() const;

    /// Calls `draw(first, count)` for all of `items`, which have `triangles` each. A software renderer sets triangles
    /// up on the caller's thread, so it gets them in batches, and its other threads fill one while it sets up the next.
    void in_batches(int items, int triangles, const std::function<void(int, int)>& draw) const;

private:
    bool software_;
    std::list<std::pair<std::string, gl::Program>> programs_;  ///< the last used comes first
    gl::VertexArray no_vertices_{"no vertices"};
};

/// A texture that a pass draws to.
class Target {
public:
    explicit Target(std::string_view label) : texture_(label), framebuffer_(label) {}

    /// Binds it for drawing, with a viewport to match.
    void begin(PixelSize size, GLenum internal_format);

    /// Takes the first channel of `source`, filtered to `size`, and returns it to be read without filtering. A pass
    /// that looks at each texel's neighbours then filters once for a texel, and not five times.
    const gl::Texture& shrink(Shaders& shaders, const gl::Texture& source, PixelSize size, GLenum internal_format);

    [[nodiscard]] gl::Texture& texture() { return texture_; }
    [[nodiscard]] const gl::Framebuffer& framebuffer() const { return framebuffer_; }

private:
    gl::Texture texture_;
    gl::Framebuffer framebuffer_;
};

/// A grid with the shape of `size` and `side` cells along its longer side.
PixelSize grid_over(Vec2 size, int side);

}  // namespace wavetank
