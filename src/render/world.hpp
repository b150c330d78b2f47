#pragma once

#include <array>
#include <string_view>

#include "render/tank_view.hpp"

namespace wavetank {

/// What every 3-D view has besides the water: lights, shadows, walls, the backdrop and anti-aliasing.
///
/// A view draws the water's depth alone, and then each pixel is shaded once, from the position that its depth gives.
/// A software rasteriser shades whole 4x4 blocks, so shading small triangles directly costs several times as much.
/// Shaders measure lengths in longer sides of the tank, from its bottom-left corner.
class World {
public:
    /// Works out the shadows of the walls and of `waves`, which holds u, or none if that is null. Binds them, and the
    /// textures of the objects, the terrain and the drape.
    void prepare(Workshop& workshop, const Framing& shot, const gl::Texture* waves);

    /// The unit vector towards the light that casts shadows.
    static glm::vec3 key_light(const Framing& shot);

    /// The distances to the walls, for common/ground.glsl.
    static const gl::Texture& ground(Workshop& workshop, const Framing& shot);

    /// Sets the uniforms of common/world.glsl and common/wave.glsl.
    static void set_uniforms(const gl::Program& program, const Framing& shot);

    /// Returns the program, made of `vertex` and in use, with which to draw the water's shape.
    static const gl::Program& begin_shape(Workshop& workshop, const Framing& shot, std::string_view vertex,
                                          std::string_view defines = {});

    /// Returns the program, made of `fragment` and in use, with which finish() shades the water.
    static const gl::Program& begin_shading(Workshop& workshop, const Framing& shot, std::string_view fragment,
                                            std::string_view defines = {});

    /// Shades the water, adds the walls, boats and floats, and finishes the tile.
    static void finish(Workshop& workshop, const Framing& shot);

private:
    void cast_shadows(Workshop& workshop, const Framing& shot);

    std::array<Target, 2> horizons_{Target("horizon"), Target("horizon")};
};

}  // namespace wavetank
