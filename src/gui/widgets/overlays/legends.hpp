#pragma once

#include "gui/widgets/gui.hpp"
#include "render/camera.hpp"

namespace wavetank {

/// The colour bar and the scale bar, in the bottom corners of `area`.
void draw_legends(const Gui& gui, Area area, const Scene& scene, const Camera& camera, double range,
                  double contour_interval);

}  // namespace wavetank
