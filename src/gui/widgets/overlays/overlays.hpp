#pragma once

#include "gui/widgets/gui.hpp"
#include "gui/widgets/overlays/fringes.hpp"
#include "measure/shown_simulation.hpp"

namespace wavetank {

/// Adds the colour bar, the scale bar, and the markers of sources and probes to the picture of the tank in `area`.
/// `range` is the displacement at the ends of the colour map.
void draw_overlays(const Gui& gui, Area area, const ShownSimulation& simulation, double time, double range,
                   const Fringes& fringes);

}  // namespace wavetank
