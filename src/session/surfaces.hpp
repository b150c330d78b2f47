#pragma once

#include <optional>

#include "scene/scene.hpp"

namespace wavetank {

struct SurfacePoint {
    Vec2 place;
    Vec2 normal;  ///< of length 1, towards either side
};

/// The nearest point, within `reach`, on the face of a wall or a medium that stands still, or on an edge that reflects.
std::optional<SurfacePoint> nearest_surface(const Scene& scene, Vec2 point, double reach);

/// The normal of the surface that a point lies on, to within a cell, on the side of it that `towards` is.
std::optional<Vec2> normal_at(const Scene& scene, Vec2 point, Vec2 towards);

}  // namespace wavetank
