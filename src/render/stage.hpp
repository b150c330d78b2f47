#pragma once

#include <array>

#include "render/tank_view.hpp"

namespace wavetank {

/// What every 3-D view has besides the water: lights, shadows, walls and the backdrop.
/// Shaders measure lengths in longer sides of the tank, from its bottom-left corner.
class Stage {
public:
    /// Works out the shadows of the walls and of `waves`, which holds u. Binds them, and the objects' textures.
    void prepare(Workshop& workshop, const Shot& shot, const gl::Texture& waves);

    /// Sets the uniforms of common/stage.glsl and common/wave.glsl.
    static void set_uniforms(const gl::Program& program, const Shot& shot);

    /// Comes before the water, so that hidden water is not shaded.
    static void draw_walls(Workshop& workshop, const Shot& shot);

    /// Comes last, to fill what is left.
    static void draw_backdrop(Workshop& workshop, const Shot& shot);

private:
    void cast_shadows(Workshop& workshop, const Shot& shot);

    std::array<Target, 2> horizons_{Target("horizon"), Target("horizon")};
};

}  // namespace wavetank
