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
    constexpr int texels_per_ray = 2;
    const PixelSize quads = grid_over(light.extent, light.rays);
    const PixelSize size{texels_per_ray * quads.width, texels_per_ray * quads.height};
    const auto set_place = [&](const gl::Program& program) {
        program.set("u_extent", glm::vec2(light.extent.x, light.extent.y));
        program.set("u_sun", light.sun);
    };
    const bool walls = light.walls != nullptr;
    if (walls) light.walls->bind(ground_unit);
    relief.bind(source_unit);

    beams_.begin(size, GL_R32F);
    constexpr std::array<float, 4> dark{};
    glClearBufferfv(GL_COLOR, 0, dark.data());
    const gl::Program& program =
        shaders.use("caustics.vert", "caustics.frag",
                    fmt::format("SMOOTH={:d} SHADOWS={:d}", light.smooth, walls && light.shadows));
    set_place(program);
    program.set("u_quads", glm::ivec2(quads.width, quads.height));
    program.set("u_depth", light.depth);
    program.set("u_wall_height", light.wall_height);
    program.set("u_texels_per_quad", float{texels_per_ray * texels_per_ray});
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE);
    grids_.get(quads, [&] { return make_grid(quads); }).draw();
    glDisable(GL_BLEND);

    beams_.texture().bind(source_unit);
    light_.begin(size, GL_RGBA32F);
    set_place(shaders.use_pass("floor_light.frag", walls ? "WALLS=1" : ""));
    shaders.fill();
    return light_.texture();
}

}  // namespace wavetank
