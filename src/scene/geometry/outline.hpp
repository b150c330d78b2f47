#pragma once

#include <vector>

#include "base/vec2.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// A closed polygon.
using Contour = std::vector<Vec2>;

/// The polygons that fill an object by the non-zero winding rule, before `invert`. Curves are followed to about a
/// thousandth of `cell`, and thin walls are thickened to `cell`. A picture is its frame until it is traced.
std::vector<Contour> outline(const Object& object, double cell);

Box bounds(const std::vector<Contour>& contours);

}  // namespace wavetank
