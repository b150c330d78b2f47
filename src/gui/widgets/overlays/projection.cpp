#include "gui/widgets/overlays/projection.hpp"

#include "render/renderer.hpp"

namespace wavetank {

Projection::Projection(Area area, const Scene& scene)
    : area_(area),
      camera_(scene.view, scene.tank.true_size(),
              {std::max(static_cast<int>(area.width()), 1), std::max(static_cast<int>(area.height()), 1)}),
      height_(Renderer::marker_height(scene)) {}

std::optional<ImVec2> Projection::at(Vec2 point, double z) const {
    constexpr double farthest = 1e6;
    const std::optional<Pixel> pixel = camera_.project(point, z);
    if (!pixel || std::hypot(pixel->x, pixel->y) > farthest) return std::nullopt;
    return ImVec2(area_.low.x + static_cast<float>(pixel->x), area_.low.y + static_cast<float>(pixel->y));
}

std::optional<Vec2> Projection::under(ImVec2 place) const {
    const std::optional<Vec2> level = camera_.on_plane({place.x - area_.low.x + 0.5, place.y - area_.low.y + 0.5});
    if (!level || height_ == 0) return level;
    const glm::dvec3 eye = camera_.eye();
    return *level + (Vec2{eye.x, eye.y} - *level) * (height_ / eye.z);
}

}  // namespace wavetank
