#include "render/sprites.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <glm/gtc/matrix_transform.hpp>
#include <vector>

namespace wavetank {
namespace {

/// Clear texels round a sprite, so that filtering takes nothing from its neighbour.
constexpr int sprite_gap = 4;

void set_sprite_uniforms(const gl::Program& program, const Framing& shot) {
    const Vec2 tank = shot.camera.tank_size();
    shot.set_wave(program);
    program.set("u_world.extent", glm::vec2(glm::dvec2(tank.x, tank.y) / std::max(tank.x, tank.y)));
    program.set("u_world.wave_height", 0.01F);
}

}  // namespace

void Sprites::draw(Workshop& workshop, const Framing& shot, glm::vec4 window, glm::ivec4 viewport) {
    const Vec2 tank = shot.camera.tank_size();
    const double pixels = shot.camera.pixels_per_metre() * std::max(tank.x, tank.y);
    const auto side_of = [&](const Rider& rider) {
        return static_cast<int>(std::clamp(2.5 * 2 * rider.reach() * pixels, 16.0, 2048.0 - 2 * sprite_gap));
    };
    const std::vector<Rider>& riders = workshop.riders.all();
    int largest = 256;
    double area = 0;
    for (const Rider& rider : riders) {
        largest = std::max(largest, side_of(rider) + 2 * sprite_gap);
        area += std::pow(side_of(rider), 2);
    }
    largest = std::max(largest, static_cast<int>(std::min(std::sqrt(area), 1024.0)));
    const auto sheet_side = static_cast<int>(std::bit_ceil(static_cast<unsigned>(largest)));

    std::vector<Slot> slots;
    const auto flush = [&] {
        draw_sheet(workshop, shot, slots, sheet_side);
        shot.canvas.bind();
        glViewport(viewport.x, viewport.y, viewport.z, viewport.w);
        sheet_.texture().bind(source_unit);
        const gl::Program& program = workshop.shaders.use("sprite.vert", "sprite.frag");
        set_sprite_uniforms(program, shot);
        program.set("u_window", window);
        const Blending blending;
        for (const Slot& slot : slots) {
            slot.rider->set_uniforms(program);
            program.set("u_slot", glm::vec3(slot.corner, slot.side) / static_cast<float>(sheet_side));
            workshop.shaders.draw_vertices(6);
        }
        slots.clear();
    };
    // In rows, from the bottom left.
    glm::ivec2 next(0);
    int top = 0;
    for (const Rider& rider : riders) {
        const int room = side_of(rider) + 2 * sprite_gap;
        if (next.x + room > sheet_side) next = {0, top};
        if (next.y + room > sheet_side) {
            flush();
            next = {0, top = 0};
        }
        slots.push_back({&rider, next + sprite_gap, side_of(rider)});
        next.x += room;
        top = std::max(top, next.y + room);
    }
    flush();
}

void Sprites::draw_sheet(Workshop& workshop, const Framing& shot, std::span<const Slot> slots, int side) {
    depth_.resize(side, side, GL_DEPTH_COMPONENT32F);
    sheet_.begin({side, side}, GL_RGBA8);
    sheet_.framebuffer().attach(GL_DEPTH_ATTACHMENT, depth_);
    constexpr std::array<float, 4> clear{};
    glClearBufferfv(GL_COLOR, 0, clear.data());
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    const gl::Program& program = workshop.shaders.use("rider.vert", "rider.frag", "FLAT=1");
    set_sprite_uniforms(program, shot);
    for (const Slot& slot : slots) {
        const glm::vec2 low = slot.rider->position - slot.rider->reach();
        const glm::vec2 high = slot.rider->position + slot.rider->reach();
        const float height = 2 * slot.rider->reach() + 0.05F;
        program.set("u_matrix", glm::ortho(low.x, high.x, low.y, high.y, -height, height));
        glViewport(slot.corner.x, slot.corner.y, slot.side, slot.side);
        workshop.riders.draw(program, *slot.rider);
    }
    glDisable(GL_DEPTH_TEST);
}

}  // namespace wavetank
