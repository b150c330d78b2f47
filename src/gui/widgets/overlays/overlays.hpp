#pragma once

#include "gui/widgets/gui.hpp"
#include "gui/widgets/overlays/fringes.hpp"
#include "gui/widgets/picture_gui.hpp"
#include "measure/shown_simulation.hpp"
#include "render/canvas.hpp"

namespace wavetank {

/// Adds the colour bar, the scale bar, and the markers of sources and probes to the picture of the tank in `area`.
/// `scene` is the simulation's, perhaps with another view. `range` is the displacement at the ends of the colour map.
void draw_overlays(const Gui& gui, Area area, const ShownSimulation& simulation, const Scene& scene, double time,
                   double range, const Fringes& fringes);
/// The same over a finished picture.
void draw_overlays(PictureGui& gui, const Canvas& canvas, const ShownSimulation& simulation, const Scene& scene,
                   double time, double range);

}  // namespace wavetank
