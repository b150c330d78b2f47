#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>
#include <optional>
#include <string>
#include <utility>

#include "render/caustics.hpp"
#include "render/outskirts.hpp"
#include "render/slab.hpp"
#include "render/world.hpp"

namespace wavetank {
namespace {

/// A texture that a shader draws once.
class Baked {
public:
    explicit Baked(std::string_view shader) : shader_(shader), target_(shader) {}

    const gl::Texture& get(Shaders& shaders, const std::string& defines, int side, GLenum filter) {
        if (content_ != std::pair(defines, side)) {
            content_.reset();
            target_.begin({side, side}, GL_RGBA8);
            shaders.use_pass(shader_, defines);
            shaders.fill();
            target_.texture().set_filter(filter);
            glGenerateMipmap(GL_TEXTURE_2D);
            content_ = {defines, side};
        }
        return target_.texture();
    }

private:
    std::string_view shader_;
    Target target_;
    std::optional<std::pair<std::string, int>> content_;
};

/// The deepest point of any tank is drawn equally deep, so it is the colour that tells a tray from an ocean.
double murkiness(const Surface& surface) {
    return surface.bed ? std::clamp(2.2 * std::pow(surface.bed->deepest(), 0.17), 1.0, 6.0) : 1;
}

/// Clear water over a floor, and outdoors the mesh view's solid surface too.
class WaterView : public TankView {
public:
    void prepare(Workshop& workshop, const Framing& shot) override {
        // Waves cast no shadows on clear water, and the walls' are part of the caustics.
        world_.prepare(workshop, shot, nullptr);
        workshop.sky.bind(workshop.shaders, shot.quality.bicubic);
        if (workshop.objects.has_walls()) World::ground(workshop, shot).bind(ground_unit);
        const gl::Texture& relief = make_relief(workshop, shot);
        if (shot.scene.view.is_outdoors()) spread_ripples(workshop, shot, relief);
        if (!shot.is_clear()) return;
        bind_floor(workshop, shot);
        caustics_.cast(workshop.shaders, relief, sunlight(workshop, shot)).bind(floor_light_unit);
    }

    void draw(Workshop& workshop, const Framing& shot) override {
        slab_.draw_shape(workshop, shot);
        const View& view = shot.scene.view;
        const std::string defines =
            fmt::format("FINE={:d} WALLS={:d} METAL={:d} PAPER={:d} SEA={:d} SOLID={:d} {}", shot.quality.bicubic,
                        workshop.objects.has_walls(), view.metalness > 0, view.floor == Floor::paper,
                        shot.surface.bed != nullptr, !shot.is_clear(), Outskirts(shot.scene).defines());
        const gl::Program& program =
            World::begin_shading(workshop, shot, view.is_outdoors() ? "open_water.frag" : "water.frag", defines);
        const Sunlight light = sunlight(workshop, shot);
        program.set("u_depth", light.depth);
        program.set("u_sun_run", light.run());
        program.set("u_sun", workshop.sky.sun());
        program.set("u_glints", workshop.sky.has_sun() ? 1.0F : 0.0F);

        // White light that has gone this far through the water has its colour.
        const double tinting_path = 0.40 / murkiness(shot.surface);
        const Color& color = view.color;
        const glm::dvec3 deep = glm::pow(glm::dvec3(color.red, color.green, color.blue), glm::dvec3(2.2));
        const glm::dvec3 hue = deep / std::sqrt(std::max({deep.r, deep.g, deep.b, 1e-3}));
        program.set("u_absorption", glm::vec3(-glm::log(glm::max(hue, 0.005)) / tinting_path));
        program.set("u_color", glm::vec3(deep));
        if (shot.shows_bed()) program.set("u_haze", static_cast<float>(std::min(shot.surface.bed->deepest() / 5, 1e3)));
        World::finish(workshop, shot);
    }

private:
    static Sunlight sunlight(Workshop& workshop, const Framing& shot) {
        const Vec2 tank = shot.camera.tank_size();
        const double side = std::max(tank.x, tank.y);
        const Proportions& heights = shot.heights;
        // Rays much closer than the pixels would add nothing.
        const double pixels = std::max(shot.camera.pixels_per_metre() * side, 128.0);
        return {.extent = tank / side,
                .sun = World::key_light(shot),
                .depth = heights.depth,
                .rays = static_cast<int>(std::min<double>(shot.quality.rays, 64 * std::ceil(pixels / 96))),
                .smooth = shot.quality.bicubic,
                .walls = workshop.objects.has_walls() ? &World::ground(workshop, shot) : nullptr,
                .shadows = shot.scene.view.shadows,
                .wall_height = heights.wall,
                .uneven = workshop.terrain.is_uneven(),
                .focus = shot.shows_bed() ? 1.5F : 1,
                .outskirts = Outskirts(shot.scene)};
    }

    void bind_floor(Workshop& workshop, const Framing& shot) {
        const View& view = shot.scene.view;
        const bool fine = shot.quality.bicubic;
        const gl::Texture& floor = floor_.get(workshop.shaders, fmt::format("FLOOR={}", static_cast<int>(view.floor)),
                                              fine ? 1024 : shot.quality.object_side / 2, GL_LINEAR);
        glBindTexture(GL_TEXTURE_2D, floor.id());
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER,
                        fine || view.is_outdoors() ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, GL_REPEAT);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, GL_REPEAT);
        floor.bind(floor_unit);
    }

    const gl::Texture& make_relief(Workshop& workshop, const Framing& shot) {
        if (shot.is_clear()) measure_wavenumber(workshop, shot);
        const gl::Program& program = slab_.begin_relief(workshop, shot);
        if (shot.is_clear()) patches_.texture().bind(source_unit);
        program.set("u_steepness", static_cast<float>(0.7 * shot.scene.view.height_scale));
        return slab_.finish_relief(workshop, shot);
    }

    void spread_ripples(Workshop& workshop, const Framing& shot, const gl::Texture& relief) {
        relief.bind(source_unit);
        ripples_.begin({relief.width(), relief.height()}, GL_RGBA32F);
        workshop.shaders.use_pass("ripples.frag");
        workshop.shaders.fill();
        Outskirts(shot.scene).extend(ripples_.texture());
        ripples_.texture().bind(ripples_unit);
    }

    /// From this frame alone, so that a picture does not depend on the ones before it.
    void measure_wavenumber(Workshop& workshop, const Framing& shot) {
        patches_.begin({256, 4}, GL_RG32F);  // the 32 x 32 of wavenumber.frag, laid out wide so that threads share them
        World::set_uniforms(workshop.shaders.use_pass("wavenumber.frag"), shot);
        workshop.shaders.fill();
    }

    World world_;
    Slab slab_;
    Caustics caustics_;
    Baked floor_{"floor.frag"};
    Target ripples_{"ripples"};
    Target patches_{"wavenumber patches"};
};

}  // namespace

std::unique_ptr<TankView> make_water_view() {
    return std::make_unique<WaterView>();
}

}  // namespace wavetank
