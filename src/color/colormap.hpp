#pragma once

#include "scene/scene.hpp"

namespace wavetank {

enum class ColorScale {
    diverging,   ///< from -1 to 1
    sequential,  ///< from 0 to 1
    cyclic,      ///< from -1 to 1 for -180° to 180°, in the same colours whatever the map
};

/// A colour map, with what it needs to know about the wave.
struct Palette {
    Palette(Colormap colormap, double metres = 530e-9)  // NOLINT(google-explicit-constructor)
        : map(colormap), wavelength(metres) {}
    Palette(ColorRamp ramp, double metres = 530e-9)  // NOLINT(google-explicit-constructor)
        : map(std::move(ramp)), wavelength(metres) {}

    bool operator==(const Palette&) const = default;

    ColorRamp map;
    double wavelength;  ///< in a vacuum, for Colormap::wavelength
};

/// The colour of t = value / range. Beyond its ends a cyclic scale repeats, and the others stay as they are.
Color colormap_color(const Palette& palette, double t, ColorScale scale = ColorScale::diverging);

}  // namespace wavetank
