#pragma once

#include <glm/mat4x4.hpp>
#include <glm/vec3.hpp>
#include <optional>

#include "base/vec2.hpp"
#include "render/pixels.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// Maps between the tank, in metres with z up from the water at rest, and a picture.
///
/// In 3-D only `perspective` moves the eye nearer, and zooming narrows the lens, so it never dips into a wave. The
/// point looked at is a little above the middle of the picture, because the near half of the tank looks larger.
class Camera {
public:
    Camera(const View& view, Vec2 tank_size, PixelSize size);

    /// Nothing for a point behind the eye.
    [[nodiscard]] std::optional<Pixel> project(Vec2 point, double z = 0) const;
    /// Where the ray through a pixel meets z = 0, inside the tank or not. Nothing above the horizon.
    [[nodiscard]] std::optional<Vec2> on_plane(Pixel pixel) const;
    /// What lies under a pixel at a depth-buffer value from 0 to 1.
    [[nodiscard]] glm::dvec3 unproject(Pixel pixel, double depth) const;
    /// Across the picture, at the point looked at.
    [[nodiscard]] double pixels_per_metre() const { return pixels_per_metre_; }

    /// The flat view does not turn.
    [[nodiscard]] View orbited(Pixel from, Pixel to) const;
    /// The tank follows the pointer.
    [[nodiscard]] View panned(Pixel from, Pixel to) const;
    /// What is under the pointer stays there.
    [[nodiscard]] View zoomed(Pixel at, double factor) const;

    /// From metres to clip space.
    [[nodiscard]] const glm::dmat4& matrix() const { return matrix_; }
    [[nodiscard]] glm::dvec3 eye() const { return eye_; }
    [[nodiscard]] Vec2 tank_size() const { return tank_size_; }
    [[nodiscard]] bool is_flat() const { return view_.mode == ViewMode::flat; }

private:
    void look_down(glm::dvec3 target);
    void look_across(glm::dvec3 target);
    [[nodiscard]] View shifted(Vec2 offset) const;

    View view_;
    Vec2 tank_size_;
    glm::dvec2 size_;
    glm::dvec3 eye_{};
    glm::dmat4 matrix_{};
    glm::dmat4 inverse_{};
    double pixels_per_metre_ = 0;
};

}  // namespace wavetank
