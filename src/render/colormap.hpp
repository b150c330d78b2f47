#pragma once

#include "scene/scene.hpp"

namespace wavetank {

enum class ColorScale {
    diverging,   ///< from -1 to 1
    sequential,  ///< from 0 to 1
    cyclic,      ///< from -1 to 1 for -180° to 180°, in the same colours whatever the map
};

/// The colour of t = value / range. Beyond its ends a cyclic scale repeats, and the others stay as they are.
Color colormap_color(Colormap colormap, double t, ColorScale scale = ColorScale::diverging);

}  // namespace wavetank
