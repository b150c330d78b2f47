#pragma once

#include <optional>
#include <vector>

#include "scene/geometry/outline.hpp"
#include "scene/geometry/pixel_map.hpp"

namespace wavetank {

/// The rims of what is at least half covered, in pixels, with the inside on their left. Pixels that touch at a corner
/// are joined. Gives nothing if that takes more than `most_corners`.
std::optional<std::vector<Contour>> trace_cover(const PixelMap& cover, std::size_t most_corners);

/// How deep the cover typically is behind a side of such a rim, in pixels; infinite if it is deep.
double depth_behind(const PixelMap& cover, Vec2 from, Vec2 to);

}  // namespace wavetank
