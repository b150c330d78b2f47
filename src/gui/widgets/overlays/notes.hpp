#pragma once

#include <span>

#include "gui/widgets/overlays/pen.hpp"
#include "gui/widgets/overlays/projection.hpp"

namespace wavetank {

/// A line with a dark edge, which shows on any colour of wave.
void paint_edged_line(const Gui& gui, std::span<const ImVec2> points, ImU32 color, float width);

/// Labels, arrows, rulers, protractors and paths.
void draw_notes(OverlayPen& pen, const Projection& projection, const Scene& scene);

/// Where theory puts the calm lanes, if the view asks for them.
void draw_nodal_lines(OverlayPen& pen, const Projection& projection, const Scene& scene);

}  // namespace wavetank
