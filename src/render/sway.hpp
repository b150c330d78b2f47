#pragma once

#include <algorithm>
#include <cmath>

#include "base/vec2.hpp"
#include "scene/view.hpp"

namespace wavetank {

/// The direction that the eye looks from, in degrees.
struct Bearing {
    double azimuth;
    double elevation;
};

/// How many degrees a sway lifts and lowers the eye. It never nears the surface or passes the zenith.
inline double nod_of(const View& view) {
    return std::min({view.sway / 8, view.elevation / 8, 90 - view.elevation});
}

/// The eye traces a flat figure of eight, so that it never stands still.
inline Bearing bearing_of(const View& view) {
    const double angle = 2 * pi * view.sway_phase;
    return {view.azimuth + view.sway * std::sin(angle), view.elevation + nod_of(view) * std::sin(2 * angle)};
}

}  // namespace wavetank
