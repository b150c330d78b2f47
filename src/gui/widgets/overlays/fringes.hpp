#pragma once

#include <span>
#include <vector>

#include "gui/widgets/gui.hpp"
#include "measure/shown_simulation.hpp"

namespace wavetank {

/// The light that falls on a screen.
struct Lamp {
    double wavelength = 0;
    double dim = 0;  ///< less intensity than this does not light it fully
};
/// The scene's, which is also dim far under a range that the view fixes.
Lamp lamp_of(const Scene& scene, double dim);

/// The colours of a card that is lit with these mean intensities. The brightest place is fully lit, unless it is dim.
std::vector<ImU32> fringe_colors(Lamp lamp, std::span<const double> intensities);

/// The colours of a scene's screens. There are none unless it is light, and its means are being kept.
class Fringes {
public:
    /// `range` is the colour map's. Unless it `waits`, a device's answer is shown at a later call.
    void update(const ShownSimulation& simulation, double range, bool waits);
    [[nodiscard]] std::span<const ImU32> on_screen(std::size_t number) const;

private:
    std::vector<Later<std::vector<double>>> coming_;
    std::vector<std::vector<ImU32>> colors_;
};

/// A band from `from` to `to` that reaches `side` either way, with the colours spread evenly along it.
void paint_fringes(ImDrawList& list, ImVec2 from, ImVec2 to, ImVec2 side, std::span<const ImU32> colors);

}  // namespace wavetank
