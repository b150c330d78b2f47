#include "render/caustics.hpp"

#include <fmt/format.h>

#include <array>
#include <glm/glm.hpp>

namespace wavetank {

glm::vec2 Sunlight::run() const {
    const glm::vec3 ray = glm::refract(-sun, glm::vec3(0, 0, 1), 1 / water_index);
    return glm::vec2(ray) / -ray.z;
}

const gl::Texture& Caustics::cast(Shaders& shaders, const gl::Texture& relief, const Sunlight& light) {
    // Fine enough that a beam seldom falls between the texels. The result has half as many.
    constexpr int texels_per_ray = 4;
    const PixelSize quads = grid_over(light.extent, light.rays);
    const PixelSize size{texels_per_ray * quads.width, texels_per_ray * quads.height};
    const glm::vec2 extent(light.extent.x, light.extent.y);
    const bool walls = light.walls != nullptr;
    const bool shadows = walls && light.shadows;
    const std::string outdoors = light.outskirts.defines();
    if (walls) light.walls->bind(ground_unit);
    relief.bind(source_unit);

    beams_.begin(size, GL_R16F);
    constexpr std::array<float, 4> dark{};
    glClearBufferfv(GL_COLOR, 0, dark.data());
    const gl::Program& program = shaders.use("caustics.vert", "caustics.frag",
                                             fmt::format("SMOOTH={:d} SHADOWS={:d} BED={:d} {}", light.smooth,
                                                         shadows && !light.outskirts.exist(), light.uneven, outdoors));
    program.set("u_extent", extent);
    program.set("u_sun", light.sun);
    program.set("u_quads", glm::ivec2(quads.width, quads.height));
    program.set("u_depth", light.depth);
    program.set("u_focus", light.focus);
    program.set("u_wall_height", light.wall_height);
    program.set("u_texels_per_ray", float{texels_per_ray});
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE);
    grids_.get(quads, [&] { return make_grid(quads); }).draw(shaders);
    glDisable(GL_BLEND);

    const PixelSize half{size.width / 2, size.height / 2};
    means_.shrink(shaders, beams_.texture(), half, GL_R16F).bind(source_unit);
    light_.begin(half, GL_RGBA16F);
    const gl::Program& blur =
        shaders.use_pass("floor_light.frag", fmt::format("WALLS={:d} SHADOWS={:d} {}", walls, shadows, outdoors));
    blur.set("u_extent", extent);
    blur.set("u_shadow", glm::vec2(light.sun) * (light.wall_height / light.sun.z) - light.run() * light.depth);
    shaders.fill();
    light.outskirts.extend(light_.texture());
    return light_.texture();
}

}  // namespace wavetank
