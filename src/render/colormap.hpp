#pragma once

#include "scene/scene.hpp"

namespace wavetank {

/// The colour of a displacement of `t` ranges. `t` is clamped to -1..1.
Color colormap_color(Colormap colormap, double t);

}  // namespace wavetank
