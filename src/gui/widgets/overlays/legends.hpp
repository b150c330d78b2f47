#pragma once

#include "gui/widgets/overlays/pen.hpp"
#include "gui/widgets/overlays/projection.hpp"

namespace wavetank {

/// The colour bar and the scale bar, clear of what the pen has drawn.
void draw_legends(OverlayPen& pen, const Projection& projection, const Scene& scene, double range,
                  double contour_interval);

}  // namespace wavetank
