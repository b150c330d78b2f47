#pragma once

#include <span>
#include <vector>

#include "gui/widgets/gui.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// As a share of the square of the colour map's range. Less light than this does not light a screen fully.
inline constexpr double dimmest_fringe = 1e-3;

/// The light that falls on a screen.
struct Lamp {
    double wavelength = 0;
    double dim = 0;  ///< less intensity than this does not light it fully
};
/// The scene's, which is also dim far under a range that the view fixes.
Lamp lamp_of(const Scene& scene, double dim);

/// The colours of a card that is lit with these mean intensities. The brightest place is fully lit, unless it is dim.
std::vector<ImU32> fringe_colors(Lamp lamp, std::span<const double> intensities);

/// A band from `from` to `to` that reaches `side` either way, with the colours spread evenly along it.
void paint_fringes(ImDrawList& list, ImVec2 from, ImVec2 to, ImVec2 side, std::span<const ImU32> colors);

}  // namespace wavetank
