#pragma once

#include <optional>

#include "gui/widgets/gui.hpp"
#include "render/camera.hpp"

namespace wavetank {

/// Maps between the tank and the part of the window that shows it. In 3-D, markers and handles lie in a plane level
/// with the tops of the walls, and so does the pointer.
class Projection {
public:
    Projection(Area area, const Scene& scene);

    [[nodiscard]] std::optional<ImVec2> at(Vec2 point) const { return at(point, height_); }
    [[nodiscard]] std::optional<ImVec2> at(Vec2 point, double z) const;
    /// The point of the tank under a place in the window. Nothing above the horizon.
    [[nodiscard]] std::optional<Vec2> under(ImVec2 place) const;

    /// Across the middle of the picture, in ImGui's units.
    [[nodiscard]] float units_per_metre() const { return static_cast<float>(camera_.pixels_per_metre()); }
    [[nodiscard]] const Camera& camera() const { return camera_; }
    [[nodiscard]] Area area() const { return area_; }

private:
    Area area_;
    Camera camera_;
    double height_;
};

}  // namespace wavetank
