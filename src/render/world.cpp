#include "render/world.hpp"

#include <fmt/format.h>

#include <glm/gtc/matrix_transform.hpp>

#include "color/colormap.hpp"
#include "render/cube_count.hpp"
#include "render/outskirts.hpp"
#include "render/proportions.hpp"

namespace wavetank {
namespace {

// The lights go round with the camera, so that every side of the tank is its good side. The key light is ahead and
// to the left: ripples glint towards the eye, and shadows fall where they can be seen.
constexpr double key_bearing = radians(58);
// Over real water it is behind, so that caustics are seen under their waves, and not as a second wake beside the first.
constexpr double sea_key_bearing = radians(148);
constexpr double key_radius = radians(7);

/// A low sun would light little of a floor. The lamp of a classroom tank hangs right over its paper.
double key_elevation(const View& view) {
    if (view.mode == ViewMode::water) return radians(view.floor == Floor::paper ? 80 : 56);
    constexpr std::array degrees{30, 40, 22, 30};
    return radians(degrees.at(static_cast<std::size_t>(view.light)));
}

Vec2 key_heading(const Framing& shot) {
    // Outdoors it is the sun, which stays where it is.
    if (shot.scene.view.is_outdoors()) return direction(radians(shot.scene.view.sky_turn + 90));
    return direction(radians(shot.scene.view.azimuth + 90) + (shot.shows_bed() ? sea_key_bearing : key_bearing));
}

/// The unit vector of a direction given as right, ahead and up from where the camera stands.
glm::vec3 from_camera(const View& view, glm::dvec3 offset) {
    const Vec2 turned = rotated({offset.x, offset.y}, direction(radians(view.azimuth)));
    return glm::normalize(glm::dvec3(turned.x, turned.y, offset.z));
}

/// A direction some degrees to the right of and above the one that still water mirrors. Lamps that stand there
/// show in the slightest ripple, from any elevation.
glm::vec3 beside_mirror(const View& view, Vec2 degrees) {
    const Vec2 aside = direction(radians(degrees.x));
    const Vec2 tilt = direction(radians(view.elevation + degrees.y)) * aside.x;
    return from_camera(view, {aside.y, tilt.x, tilt.y});
}

/// The water's colours along the scale, in sRGB: the first, and then the steps from each to the next.
void set_ramp(const gl::Program& program, const View& view, ColorScale scale, double wavelength) {
    constexpr int steps = 8;  // as in common/world.glsl
    std::array<glm::vec3, steps + 1> ramp{};
    const glm::dvec3 material(view.color.red, view.color.green, view.color.blue);
    const double mix = scale == ColorScale::cyclic ? 1 : view.colormap_mix;  // a phase shows in nothing but colour
    glm::dvec3 before(0);
    for (int i = 0; i <= steps; ++i) {
        const double along = 1.0 * i / steps;
        const Color mapped =
            colormap_color({view.colormap, wavelength}, scale == ColorScale::sequential ? along : 2 * along - 1, scale);
        const glm::dvec3 color = glm::mix(material, {mapped.red, mapped.green, mapped.blue}, mix);
        ramp.at(i) = color - before;
        before = color;
    }
    glUniform3fv(program.location("u_ramp"), steps + 1, &ramp[0].x);
}

double longer_side(const Framing& shot) {
    return std::max(shot.camera.tank_size().x, shot.camera.tank_size().y);
}

/// To the clip space of the tile.
glm::dmat4 world_matrix(const Framing& shot) {
    const glm::dvec2 picture(shot.canvas.size().width, shot.canvas.size().height);
    const glm::dvec2 tile(shot.tile.size.width, shot.tile.size.height);
    const glm::dvec2 shift = (picture - tile - 2.0 * glm::dvec2(shot.tile.corner)) / tile;
    const glm::dvec2 scale = picture / tile * glm::dvec2(1, shot.offscreen.like_window ? -1 : 1);
    const glm::dmat4 crop = glm::scale(glm::translate(glm::dmat4(1), {shift, 0}), {scale, 1});
    return crop * glm::scale(shot.camera.matrix(), glm::dvec3(longer_side(shot))) / longer_side(shot);
}

void copy_pixels(const gl::Framebuffer& from, PixelSize from_size, const PictureTile& to) {
    from.bind(GL_READ_FRAMEBUFFER);
    glBlitFramebuffer(0, 0, from_size.width, from_size.height, to.corner.x, to.corner.y, to.corner.x + to.size.width,
                      to.corner.y + to.size.height, GL_COLOR_BUFFER_BIT, from_size == to.size ? GL_NEAREST : GL_LINEAR);
}

/// Drawn again only when the camera has moved.
void update_backdrop(Workshop& workshop, const Framing& shot) {
    // The floor is a plane, so a 3x3 matrix takes it to the picture, and its inverse takes the picture back.
    const glm::dmat4 matrix = world_matrix(shot);
    const auto projected = [](const glm::dvec4& column) { return glm::dvec3(column.x, column.y, column.w); };
    const float base = shot.heights.base;
    const glm::mat3 to_floor = glm::inverse(
        glm::dmat3(projected(matrix[0]), projected(matrix[1]), projected(matrix * glm::dvec4(0, 0, base, 1))));
    const Color& color = shot.scene.view.background;
    const bool outdoors = shot.scene.view.is_outdoors();
    const std::tuple content{to_floor,
                             shot.camera.tank_size(),
                             base,
                             World::key_light(shot),
                             shot.canvas.transparent() ? std::nullopt : std::optional(color),
                             outdoors ? workshop.sky.edition() : 0};
    if (shot.offscreen.backdrop_content == content) return;

    shot.offscreen.backdrop.begin(shot.offscreen.size, shot.offscreen.format());
    if (shot.canvas.transparent()) {
        constexpr std::array<float, 4> clear{};
        glClearBufferfv(GL_COLOR, 0, clear.data());
    } else if (outdoors) {
        workshop.sky.draw(workshop.shaders,
                          glm::inverse(glm::dmat3(projected(matrix[0]), projected(matrix[1]), projected(matrix[2]))));
    } else {
        const gl::Program& program = workshop.shaders.use_pass("backdrop.frag");
        World::set_uniforms(program, shot);
        program.set("u_to_floor", to_floor);
        program.set("u_background", glm::vec3(color.red, color.green, color.blue));
        workshop.shaders.fill();
    }
    shot.offscreen.backdrop_content = content;
}

void draw_walls(Workshop& workshop, const Framing& shot) {
    shot.offscreen.both.bind();
    glEnable(GL_DEPTH_TEST);
    glEnable(GL_CULL_FACE);
    for (const Finish finish : workshop.objects.finishes()) {
        const std::string defines =
            fmt::format("LIGHT={} FINISH={}", static_cast<int>(shot.scene.view.light), static_cast<int>(finish));
        World::set_uniforms(workshop.shaders.use("wall.vert", "wall.frag", defines), shot);
        workshop.objects.draw_walls(shot.quality.object_side, finish);
    }
    glDisable(GL_CULL_FACE);
    glDisable(GL_DEPTH_TEST);
}

/// Where the real bed shows, it stands for the media, and only their tints are left to paint.
bool paints_media(const Workshop& workshop, const Framing& shot) {
    return shot.shows_bed() ? workshop.objects.has_tints() : workshop.objects.has_media();
}

/// Whether the bed shapes the surface. Cubes have the land in their own heights.
bool follows_bed(const Workshop& workshop, const Framing& shot) {
    if (shot.scene.view.mode == ViewMode::cubes) return false;
    return shot.shows_bed() ? workshop.terrain.is_uneven() : workshop.terrain.has_land();
}

glm::dmat4 from_pixels(const Framing& shot) {
    const PixelSize size = shot.offscreen.size;
    return glm::inverse(world_matrix(shot)) *
           glm::scale(glm::translate(glm::dmat4(1), glm::dvec3(-1)), {2.0 / size.width, 2.0 / size.height, 2});
}

/// Lays the backdrop where the water is to be shaded, and leaves that bound. Returns the matrix from the pixels there
/// to those of the offscreen buffer.
glm::dmat4 lay_backdrop(const Framing& shot) {
    const Offscreen& offscreen = shot.offscreen;
    if (!shot.canvas.in_window()) {
        offscreen.color_only.bind();
        copy_pixels(offscreen.backdrop.framebuffer(), offscreen.size, {.size = offscreen.size});
        return glm::dmat4(1);
    }
    const auto [width, height] = offscreen.size;
    const int left = shot.canvas.corner().x;
    const int top = shot.canvas.corner().y + height;
    shot.canvas.bind();
    offscreen.backdrop.framebuffer().bind(GL_READ_FRAMEBUFFER);
    glBlitFramebuffer(0, 0, width, height, left, top, left + width, top - height, GL_COLOR_BUFFER_BIT, GL_NEAREST);
    return glm::scale(glm::translate(glm::dmat4(1), {-left, top, 0}), {1, -1, 1});
}

void shade_round_riders(Workshop& workshop, const Framing& shot) {
    const gl::Program& program = workshop.shaders.use("rider_shade.vert", "rider_shade.frag");
    World::set_uniforms(program, shot);
    program.set("u_from_pixels", glm::mat4(from_pixels(shot)));
    const Blending blending;
    for (const Rider& rider : workshop.riders.all()) {
        rider.set_uniforms(program);
        workshop.shaders.fill_hull();
    }
}

void draw_riders(Workshop& workshop, const Framing& shot) {
    shot.offscreen.both.bind();
    const gl::Program& program = workshop.shaders.use(
        "rider.vert", "rider.frag",
        fmt::format("LIGHT={} BED={:d}", static_cast<int>(shot.scene.view.light), follows_bed(workshop, shot)));
    World::set_uniforms(program, shot);
    const Blending blending;
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    for (const Rider& rider : workshop.riders.all()) {
        // Its depths come first while it fades, so that only its nearest faces show.
        if (rider.opacity < 1) {
            glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
            workshop.riders.draw(program, rider);
            glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
        }
        workshop.riders.draw(program, rider);
    }
    glDepthFunc(GL_LESS);
    glDisable(GL_DEPTH_TEST);
}

/// From the offscreen buffer to the picture.
void resolve_offscreen(Workshop& workshop, const Framing& shot) {
    const auto [corner, size, margin] = shot.tile;
    shot.canvas.bind();
    if (!shot.quality.smooth_edges) {
        if (size != shot.offscreen.size) copy_pixels(shot.offscreen.color_only, shot.offscreen.size, shot.tile);
        return;
    }
    glViewport(corner.x, corner.y, size.width, size.height);
    glScissor(corner.x + margin, corner.y + margin, size.width - 2 * margin, size.height - 2 * margin);
    glEnable(GL_SCISSOR_TEST);
    copy_pixels(shot.offscreen.backdrop.framebuffer(), shot.offscreen.size, shot.tile);
    shot.offscreen.color.bind(offscreen_unit);
    const float scale = static_cast<float>(shot.offscreen.size.width) / static_cast<float>(size.width);
    const gl::Program& program = workshop.shaders.use("hull.vert", "smooth_edges.frag",
                                                      fmt::format("SAMPLES={}", std::max(1, static_cast<int>(scale))));
    World::set_uniforms(program, shot);
    program.set("u_corner", glm::vec2(corner));
    program.set("u_picture_pixel", 1.0F / glm::vec2(size.width, size.height));
    program.set("u_scale", scale);
    workshop.shaders.fill_hull();
    glDisable(GL_SCISSOR_TEST);
}

}  // namespace

void World::prepare(Workshop& workshop, const Framing& shot, const gl::Texture* waves) {
    if (shot.shows_bed() || workshop.terrain.has_land()) workshop.terrain.bind(workshop.shaders, shot.quality.bicubic);
    if (paints_media(workshop, shot)) {
        const Vec2 tank = shot.camera.tank_size();
        const int side = shot.quality.object_side;
        PaintJob job{.high = tank, .size = grid_over(tank, side), .walls = false, .line_width = side / 400.0};
        job.tinted = shot.scene.view.mode == ViewMode::water;  // which has no colour bar
        if (shot.shows_bed()) job.line_width = 0;
        job.on_paper = shot.scene.view.look == Look::paper;
        workshop.objects.paint(job).bind(paint_unit);
    }
    const int cubes = shot.has_cube_walls() ? cube_count(shot.scene, shot.quality) : 0;
    workshop.objects.footprint(shot.quality.shadow_side, cubes).bind(footprint_unit);
    if (const gl::Texture* drape = workshop.drape.texture()) drape->bind(picture_unit);
    if (waves != nullptr) {
        waves->bind(source_unit);
        cast_shadows(workshop, shot);
        return;
    }
    horizons_[0].begin({1, 1}, GL_RG32F);
    constexpr std::array<float, 4> far_below{-10, -9, 0, 0};
    glClearBufferfv(GL_COLOR, 0, far_below.data());
    horizons_[0].texture().bind(horizon_unit);
}

const gl::Texture& World::ground(Workshop& workshop, const Framing& shot) {
    return workshop.objects.ground(std::min(2 * shot.quality.shadow_side, 1024));
}

glm::vec3 World::key_light(const Framing& shot) {
    const Vec2 tilt = direction(key_elevation(shot.scene.view));
    const Vec2 level = key_heading(shot) * tilt.x;
    return {level.x, level.y, tilt.y};
}

// The horizon at a point is the height below which it is in shadow: the most that anything towards the light rises
// above the ray from there. Each pass looks four times as far as the last. Two channels hold the horizons for the
// light's top and bottom, and between them lies the penumbra.
void World::cast_shadows(Workshop& workshop, const Framing& shot) {
    const View& view = shot.scene.view;
    const PixelSize size = grid_over(shot.camera.tank_size(), shot.quality.shadow_side);
    const Vec2 extent = shot.camera.tank_size() / longer_side(shot);
    const Vec2 heading = key_heading(shot);
    const glm::dvec2 rise(std::tan(key_elevation(view) + key_radius), std::tan(key_elevation(view) - key_radius));
    const Proportions& heights = shot.heights;
    const double reach =
        (std::max(heights.wall, follows_bed(workshop, shot) ? Proportions::land : 0) + heights.wave) / rise.y;

    const auto run_pass = [&](const gl::Program& program, int pass, double stride) {
        Target& target = horizons_.at(pass % 2);
        target.begin(size, GL_RG32F);
        program.set("u_stride", glm::vec2(stride * heading.x / extent.x, stride * heading.y / extent.y));
        program.set("u_drop", glm::vec2(stride * rise));
        workshop.shaders.fill();
        target.texture().bind(horizon_unit);
    };
    double stride = 1.0 / shot.quality.shadow_side;
    const gl::Program& seed = workshop.shaders.use_pass(
        "horizon.frag",
        fmt::format("SEED=1 BED={:d} WALLS={:d}", follows_bed(workshop, shot), workshop.objects.has_walls()));
    set_uniforms(seed, shot);
    run_pass(seed, 0, stride);
    const gl::Program& spread = workshop.shaders.use_pass("horizon.frag");
    set_uniforms(spread, shot);
    for (int pass = 1; stride < std::min(reach, 1.0); ++pass) {
        run_pass(spread, pass, stride);
        stride *= 4;
    }
}

void World::set_uniforms(const gl::Program& program, const Framing& shot) {
    const View& view = shot.scene.view;
    const double side = longer_side(shot);
    const Vec2 extent = shot.camera.tank_size() / side;
    const Proportions& heights = shot.heights;
    shot.set_wave(program);
    program.set("u_matrix", glm::mat4(world_matrix(shot)));
    program.set("u_world.eye", glm::vec3(shot.camera.eye() / side));
    program.set("u_world.extent", glm::vec2(extent.x, extent.y));
    const auto pixel =
        static_cast<float>(1 / (side * shot.camera.pixels_per_metre() * std::min(shot.quality.render_scale, 1.0)));
    program.set("u_world.pixel", pixel);
    program.set("u_world.wave_height", heights.wave);
    program.set("u_wall_height", heights.wall);
    program.set("u_top", shot.top);
    program.set("u_outdoors", static_cast<int>(view.is_outdoors()));
    // Smoothing spreads the tank's edges over the backdrop.
    program.set("u_margin", 0.001F + (shot.quality.smooth_edges ? 2 : 0.5F) * pixel + shot.overhang);
    program.set("u_shallows",
                shot.shows_bed() ? 1.2F * Proportions::limit * heights.wave / heights.depth + 1e-3F : 0.02F);
    program.set("u_world.base_height", heights.base);
    program.set("u_world.key", key_light(shot));
    program.set("u_world.fill", from_camera(view, {0.75, -0.5, 0.45}));
    program.set("u_world.soft_box", beside_mirror(view, view.mode == ViewMode::water ? Vec2{-12, 21} : Vec2{-17, -17}));
    program.set("u_world.second_box", beside_mirror(view, {26, 24}));
    program.set("u_studio",
                glm::mat3(from_camera(view, {1, 0, 0}), beside_mirror(view, {0, 90}), beside_mirror(view, {0, 0})));
    program.set("u_world.shadow_texel", 1 / static_cast<float>(shot.quality.shadow_side));
    program.set("u_world.roughness", static_cast<float>(1 - view.smoothness));
    program.set("u_world.metalness", static_cast<float>(view.metalness));
}

const gl::Program& World::begin_shape(Workshop& workshop, const Framing& shot, std::string_view vertex,
                                      std::string_view defines) {
    update_backdrop(workshop, shot);
    shot.offscreen.depth_only.bind();
    glViewport(0, 0, shot.offscreen.size.width, shot.offscreen.size.height);
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    const gl::Program& program = workshop.shaders.use(
        vertex, "depth.frag",
        fmt::format("BED={:d} {} {}", follows_bed(workshop, shot), Outskirts(shot.scene).defines(), defines));
    set_uniforms(program, shot);
    return program;
}

const gl::Program& World::begin_shading(Workshop& workshop, const Framing& shot, std::string_view fragment,
                                        std::string_view defines) {
    const Offscreen& offscreen = shot.offscreen;
    glDisable(GL_DEPTH_TEST);
    const glm::dmat4 to_offscreen = lay_backdrop(shot);
    offscreen.depth.bind(offscreen_unit);
    const gl::Program& program = workshop.shaders.use(
        "hull.vert", fragment,
        fmt::format("LIGHT={} SCALE={} MEDIA={:d} BED={:d} LAND={:d} PICTURE={:d} GLOWING={:d} {}",
                    static_cast<int>(shot.scene.view.light), static_cast<int>(shot.surface.scale),
                    paints_media(workshop, shot), follows_bed(workshop, shot), workshop.terrain.has_land(),
                    workshop.drape.texture() != nullptr && shot.surface.scale == ColorScale::diverging,
                    workshop.objects.finishes() == std::set{Finish::glow}, defines));
    set_uniforms(program, shot);
    set_ramp(program, shot.scene.view, shot.surface.scale, shot.surface.wavelength);
    const glm::dvec2 size(offscreen.size.width, offscreen.size.height);
    program.set("u_depth_texel", glm::vec2(glm::dvec2(1, to_offscreen[1].y) / size));
    program.set("u_depth_origin", glm::vec2(glm::dvec2(to_offscreen[3]) / size));
    program.set("u_from_pixels", glm::mat4(from_pixels(shot) * to_offscreen));
    if (shot.canvas.in_window()) {  // which, unlike the offscreen buffer, is the right way up
        program.set("u_matrix", glm::mat4(glm::scale(glm::dmat4(1), {1, -1, 1}) * world_matrix(shot)));
        glFrontFace(GL_CCW);
    }
    return program;
}

void World::finish(Workshop& workshop, const Framing& shot) {
    workshop.shaders.fill_hull();
    const bool ridden = !workshop.riders.all().empty();
    if (ridden && shot.scene.view.shadows) shade_round_riders(workshop, shot);
    if (workshop.objects.has_walls() && !shot.has_cube_walls()) draw_walls(workshop, shot);
    if (ridden) draw_riders(workshop, shot);
    resolve_offscreen(workshop, shot);
}

}  // namespace wavetank
