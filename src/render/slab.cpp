#include "render/slab.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <glm/glm.hpp>

#include "render/world.hpp"

namespace wavetank {

const gl::Program& Slab::begin_relief(Workshop& workshop, const Framing& shot) {
    // Samples much smaller than a pixel would only sparkle. Without bicubic filtering the relief carries the
    // shadows too, and must be fine enough for them.
    const PixelSize field{shot.surface.field.width(), shot.surface.field.height()};
    const int field_side = std::max(field.width, field.height);
    const int visible = static_cast<int>(std::min(2 * shot.magnification(), 1.0) * field_side);
    const int least = shot.quality.bicubic ? 8 : shot.quality.shadow_side;
    const int side = std::max(least, std::min(visible, shot.quality.field_side));
    const bool resample = side != field_side;
    const PixelSize size = resample ? grid_over(shot.camera.tank_size(), side) : field;
    if (resample && size.width <= field.width && size.height <= field.height) {
        shrunk_.shrink(workshop.shaders, shot.surface.field, size, GL_R32F).bind(field_unit);
    }
    relief_.begin(size, GL_RGBA32F);
    const bool water = shot.is_clear();
    const gl::Program& program = workshop.shaders.use(
        water ? "wavenumber.vert" : "pass.vert", "relief.frag",
        fmt::format("RESAMPLE={:d} WATER={:d} WALLS={:d}", resample, water, !water && workshop.objects.has_walls()));
    World::set_uniforms(program, shot);
    const glm::vec2 samples(std::min(field.width, relief_.texture().width()),
                            std::min(field.height, relief_.texture().height()));
    program.set("u_step", 1.0F / samples);
    return program;
}

const gl::Texture& Slab::finish_relief(const Workshop& workshop, const Framing& shot) {
    workshop.shaders.fill();
    shot.surface.field.bind(field_unit);
    return relief_.texture();
}

void Slab::draw_shape(Workshop& workshop, const Framing& shot) {
    const int field_side = std::max(shot.surface.field.width(), shot.surface.field.height());
    const int side = std::min(shot.quality.mesh_side, std::max(3 * field_side, 128));
    const PixelSize quads = grid_over(shot.camera.tank_size(), side);
    relief_.texture().bind(source_unit);
    World::begin_shape(workshop, shot, "mesh.vert").set("u_quads", glm::ivec2(quads.width, quads.height));
    glEnable(GL_CULL_FACE);
    // Open water reaches past both ends of the depths, and must still hide the feet of walls.
    if (shot.scene.view.is_outdoors()) glEnable(GL_DEPTH_CLAMP);
    // One more ring of vertices, which mesh.vert drops to the base, makes the sides.
    grids_.get(quads, [&] { return make_grid({quads.width + 2, quads.height + 2}); }).draw(workshop.shaders);
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_CULL_FACE);
}

}  // namespace wavetank
