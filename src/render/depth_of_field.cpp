#include "render/depth_of_field.hpp"

#include <algorithm>
#include <glm/glm.hpp>
#include <glm/gtc/matrix_access.hpp>

#include "render/tank_view.hpp"

namespace wavetank {
namespace {

/// The lens's radius at a blur of 1, over its distance from the point looked at.
constexpr double widest_aperture = 0.05;
/// The largest radius of a circle of confusion at that blur, in shorter sides of the picture.
constexpr double widest_circle = 0.03;

}  // namespace

// A point at distance d, with the focus at f, spreads over a circle in proportion to 1 - f/d. And 1/d is linear in a
// pixel's place and depth, or for the backdrop, which is a plane, in its place alone.
void DepthOfField::measure(Shaders& shaders, const Framing& shot) {
    const View& view = shot.scene.view;
    const Vec2 tank = shot.camera.tank_size();
    const glm::dmat4& matrix = shot.camera.matrix();
    const Vec2 target = tank / 2 + view.pan;
    const double distance = (matrix * glm::dvec4(target.x, target.y, 0, 1)).w;
    const double focus = std::clamp(distance + view.focus, 0.1 * distance, 100 * distance);
    const auto projected = [](const glm::dvec4& column) { return glm::dvec3(column.x, column.y, column.w); };
    const double height = shot.scene.view.is_outdoors() ? 0 : shot.heights.base;
    const glm::dvec4 ground(0, 0, height * std::max(tank.x, tank.y), 1);
    const glm::dmat3 from_ground(projected(matrix[0]), projected(matrix[1]), projected(matrix * ground));
    const double aperture = view.blur * widest_aperture * distance * shot.camera.pixels_per_metre();

    const PixelSize picture = shot.canvas.size();
    const auto [corner, size, margin] = shot.tile;
    circles_.begin(picture, GL_R16F);
    circles_.texture().set_filter(GL_NEAREST);
    glViewport(corner.x, corner.y, size.width, size.height);
    shot.offscreen.depth.bind(offscreen_unit);
    const gl::Program& program = shaders.use_pass("defocus.frag");
    const float up = shot.offscreen.like_window ? -1 : 1;
    program.set("u_to_clip", glm::vec4(2.0 / picture.width, 2.0 * up / picture.height, -1, -up));
    program.set("u_nearness", glm::vec4(focus * glm::row(glm::inverse(matrix), 3)));
    program.set("u_ground_nearness", glm::vec3(focus * glm::row(glm::inverse(from_ground), 2)));
    program.set("u_aperture", static_cast<float>(aperture * distance / focus));
    program.set("u_widest", static_cast<float>(view.blur * widest_circle * std::min(picture.width, picture.height)));
    shaders.fill();
}

void DepthOfField::blur(Shaders& shaders, const Canvas& canvas, int taps) {
    canvas.texture().bind(source_unit);
    light_.begin(canvas.size(), GL_RGBA16F);
    shaders.use_pass("lens_blur.frag", "STAGE=0");
    shaders.fill();

    canvas.bind();
    glBindTexture(GL_TEXTURE_2D, light_.texture().id());
    glGenerateMipmap(GL_TEXTURE_2D);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR_MIPMAP_NEAREST);
    light_.texture().bind(source_unit);
    circles_.texture().bind(offscreen_unit);
    shaders.use_pass("lens_blur.frag", "STAGE=1").set("u_most_taps", static_cast<float>(taps));
    shaders.fill();
}

}  // namespace wavetank
