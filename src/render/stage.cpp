#include "render/stage.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include "render/proportions.hpp"

namespace wavetank {
namespace {

// The lights go round with the camera, so that every side of the tank is its good side. The key light is ahead and
// to the left: ripples glint towards the eye, and shadows fall where they can be seen.
constexpr double key_bearing = radians(58);
constexpr double key_elevation = radians(30);
constexpr double key_radius = radians(7);

Vec2 camera_heading(const View& view) {
    return direction(radians(view.azimuth + 90));
}

Vec2 key_heading(const View& view) {
    return rotated(camera_heading(view), direction(key_bearing));
}

double longer_side(const Shot& shot) {
    return std::max(shot.camera.tank_size().x, shot.camera.tank_size().y);
}

glm::mat4 stage_matrix(const Shot& shot) {
    return glm::scale(shot.camera.matrix(), glm::dvec3(longer_side(shot))) / longer_side(shot);
}

}  // namespace

void Stage::prepare(Workshop& workshop, const Shot& shot, const gl::Texture& waves) {
    if (workshop.objects.has_media()) {
        const Vec2 tank = shot.camera.tank_size();
        const int side = shot.quality.object_side;
        const PaintJob job{.high = tank, .size = grid_over(tank, side), .walls = false, .line_width = side / 400.0};
        workshop.objects.paint(job).bind(paint_unit);
    }
    workshop.objects.footprint(shot.quality.shadow_side).bind(footprint_unit);
    waves.bind(source_unit);
    cast_shadows(workshop, shot);
}

// The horizon at a point is the height below which it is in shadow: the most that anything towards the light rises
// above the ray from there. Each pass looks four times as far as the last. Two channels hold the horizons for the
// light's top and bottom, and between them lies the penumbra.
void Stage::cast_shadows(Workshop& workshop, const Shot& shot) {
    const View& view = shot.scene.view;
    if (!view.shadows) {
        horizons_[0].begin({1, 1}, GL_RG32F);
        constexpr std::array<float, 4> far_below{-10, -9, 0, 0};
        glClearBufferfv(GL_COLOR, 0, far_below.data());
        horizons_[0].texture().bind(horizon_unit);
        return;
    }
    const PixelSize size = grid_over(shot.camera.tank_size(), shot.quality.shadow_side);
    const Vec2 extent = shot.camera.tank_size() / longer_side(shot);
    const Vec2 heading = key_heading(view);
    const glm::dvec2 rise(std::tan(key_elevation + key_radius), std::tan(key_elevation - key_radius));
    const Proportions heights(view);
    const double reach = (heights.wall + heights.wave) / rise.y;

    const auto run_pass = [&](const gl::Program& program, int pass, double stride) {
        Target& target = horizons_.at(pass % 2);
        target.begin(size, GL_RG32F);
        program.set("u_stride", glm::vec2(stride * heading.x / extent.x, stride * heading.y / extent.y));
        program.set("u_drop", glm::vec2(stride * rise));
        workshop.shaders.fill();
        target.texture().bind(horizon_unit);
    };
    double stride = 1.0 / shot.quality.shadow_side;
    const gl::Program& seed = workshop.shaders.use_pass("horizon.frag", "SEED=1");
    set_uniforms(seed, shot);
    run_pass(seed, 0, stride);
    const gl::Program& spread = workshop.shaders.use_pass("horizon.frag");
    set_uniforms(spread, shot);
    for (int pass = 1; stride < std::min(reach, 1.0); ++pass) {
        run_pass(spread, pass, stride);
        stride *= 4;
    }
}

void Stage::set_uniforms(const gl::Program& program, const Shot& shot) {
    const View& view = shot.scene.view;
    const double side = longer_side(shot);
    const Vec2 extent = shot.camera.tank_size() / side;
    const Vec2 heading = camera_heading(view);
    const Vec2 key = key_heading(view) * std::cos(key_elevation);
    const Proportions heights(view);
    shot.set_wave(program);
    program.set("u_matrix", stage_matrix(shot));
    program.set("u_eye", glm::vec3(shot.camera.eye() / side));
    program.set("u_extent", glm::vec2(extent.x, extent.y));
    program.set("u_pixel", static_cast<float>(1 / (side * shot.camera.pixels_per_metre())));
    program.set("u_wave_height", heights.wave);
    program.set("u_wall_height", heights.wall);
    program.set("u_base_height", heights.base);
    program.set("u_heading", glm::vec2(heading.x, heading.y));
    program.set("u_key", glm::vec3(key.x, key.y, std::sin(key_elevation)));
    program.set("u_shadow_texel", 1 / static_cast<float>(shot.quality.shadow_side));
    program.set("u_roughness", static_cast<float>(1 - view.smoothness));
    program.set("u_metalness", static_cast<float>(view.metalness));
}

void Stage::draw_walls(Workshop& workshop, const Shot& shot) {
    if (!workshop.objects.has_walls()) return;
    set_uniforms(workshop.shaders.use("wall.vert", "wall.frag"), shot);
    glEnable(GL_CULL_FACE);
    workshop.objects.draw_walls(shot.quality.object_side);
    glDisable(GL_CULL_FACE);
}

void Stage::draw_backdrop(Workshop& workshop, const Shot& shot) {
    const gl::Program& program = workshop.shaders.use_pass("backdrop.frag");
    set_uniforms(program, shot);
    // The floor is a plane, so a 3x3 matrix takes it to the picture, and its inverse takes the picture back.
    const glm::dmat4 matrix = stage_matrix(shot);
    const auto projected = [](const glm::dvec4& column) { return glm::dvec3(column.x, column.y, column.w); };
    const double floor = Proportions(shot.scene.view).base;
    const glm::dmat3 from_floor(projected(matrix[0]), projected(matrix[1]), projected(matrix[3] + floor * matrix[2]));
    program.set("u_to_floor", glm::mat3(glm::inverse(from_floor)));
    glDepthMask(GL_FALSE);
    workshop.shaders.fill();
    glDepthMask(GL_TRUE);
}

}  // namespace wavetank
