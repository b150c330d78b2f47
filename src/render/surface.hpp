#pragma once

#include <memory>
#include <vector>

#include "base/vec2.hpp"
#include "color/colormap.hpp"
#include "gl/objects.hpp"
#include "render/sea_bed.hpp"

namespace wavetank {

/// A hull source at one moment, in metres.
struct Boat {
    Vec2 position;
    Vec2 heading{1, 0};
    Vec2 size;            ///< length and beam
    double presence = 1;  ///< from 0 to 1, as it eases in and out
};

/// The wave to draw. What is shown is (u - level) / range.
struct Surface {
    /// u as R32F with linear filtering, of any size: it spans exactly the tank, row 0 at the bottom, 0 inside walls.
    /// For a cyclic scale it is RG32F, and holds A cos(phase) and A sin(phase). Colours fade as A falls below the
    /// range.
    const gl::Texture& field;
    double level = 0;
    double range = 1;  ///< above 0
    ColorScale scale = ColorScale::diverging;
    std::shared_ptr<const SeaBed> bed;  ///< only in a tank of water
    std::vector<Boat> boats;
    double wavelength = 530e-9;  ///< for the Palette
};

}  // namespace wavetank
