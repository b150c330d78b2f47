#include "render/pass.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "render/uniform_copies.hpp"

namespace wavetank {

const gl::Program& Shaders::use(std::string_view vertex, std::string_view fragment, std::string_view defines) {
    const std::string key = fmt::format("{} {} {}", vertex, fragment, defines);
    const auto found = std::ranges::find_if(programs_, [&](const auto& kept) { return kept.first == key; });
    if (found != programs_.end()) {
        programs_.splice(programs_.begin(), programs_, found);
        found->second.use();
        return found->second;
    }
    gl::Program program({fmt::format("view/{}", vertex), fmt::format("view/{}", fragment)}, defines,
                        software_ ? copy_uniforms : nullptr);
    program.use();
    program.set("u_field", field_unit);
    program.set("u_palette", palette_unit);
    program.set("u_paint", paint_unit);
    program.set("u_footprint", footprint_unit);
    program.set("u_horizon", horizon_unit);
    program.set("u_source", source_unit);
    program.set("u_offscreen", offscreen_unit);
    program.set("u_picture", picture_unit);
    program.set("u_ground", ground_unit);
    program.set("u_floor", floor_unit);
    program.set("u_floor_light", floor_light_unit);
    program.set("u_sky", sky_unit);
    program.set("u_coats", coat_unit);
    program.set("u_bed", bed_unit);
    program.set("u_land", land_unit);
    program.set("u_ripples", ripples_unit);
    if (programs_.size() == most_kept) programs_.pop_back();
    return programs_.emplace_front(key, std::move(program)).second;
}

void Shaders::draw_vertices(int count) const {
    no_vertices_.bind();
    glDrawArrays(GL_TRIANGLES, 0, count);
}

void Shaders::fill() const {
    draw_vertices(3);
}

void Shaders::fill_hull() const {
    glEnable(GL_CULL_FACE);
    glEnable(GL_DEPTH_CLAMP);
    draw_vertices(36);
    glDisable(GL_DEPTH_CLAMP);
    glDisable(GL_CULL_FACE);
}

void Shaders::in_batches(int items, int triangles, const std::function<void(int, int)>& draw) const {
    constexpr int batch_triangles = 4096;
    const int batch = software_ ? std::max(batch_triangles / triangles, 1) : items;
    for (int first = 0; first < items; first += batch) {
        draw(first, std::min(batch, items - first));
        if (software_) glFlush();
    }
}

Blending::Blending() {
    glEnable(GL_BLEND);
    glBlendEquation(GL_FUNC_ADD);
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_ALPHA);
}

void lay_out_three_vectors(const gl::Buffer& vertices) {
    constexpr std::size_t vector = 3 * sizeof(float);
    glBindBuffer(GL_ARRAY_BUFFER, vertices.id());
    for (GLuint i = 0; i < 3; ++i) {
        glEnableVertexAttribArray(i);
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
        glVertexAttribPointer(i, 3, GL_FLOAT, GL_FALSE, 3 * vector, reinterpret_cast<const void*>(i * vector));
    }
}

void Target::begin(PixelSize size, GLenum internal_format) {
    texture_.resize(size.width, size.height, internal_format);
    framebuffer_.attach(GL_COLOR_ATTACHMENT0, texture_);
    glViewport(0, 0, size.width, size.height);
}

const gl::Texture& Target::shrink(Shaders& shaders, const gl::Texture& source, PixelSize size, GLenum internal_format) {
    source.bind(source_unit);
    begin(size, internal_format);
    shaders.use_pass("shrink.frag");
    shaders.fill();
    texture_.set_filter(GL_NEAREST);
    return texture_;
}

PixelSize grid_over(Vec2 size, int side) {
    const Vec2 cells = size * (side / std::max(size.x, size.y));
    return {std::max(1, static_cast<int>(std::lround(cells.x))), std::max(1, static_cast<int>(std::lround(cells.y)))};
}

}  // namespace wavetank
