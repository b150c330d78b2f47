#pragma once

#include <span>
#include <string_view>

#include "gui/widgets/overlays/projection.hpp"

namespace wavetank {

/// A line with a dark edge, which shows on any colour of wave.
void paint_edged_line(const Gui& gui, std::span<const ImVec2> points, ImU32 color, float width);

/// Text on a dark plate, kept inside `area`. `anchor` is as for paint_text(), and a `height` of 0 is the font's own.
void paint_tag(const Gui& gui, Area area, ImVec2 at, ImVec2 anchor, ImU32 color, std::string_view text, Font font,
               float height = 0);

/// Labels, arrows, rulers and protractors.
void draw_notes(const Gui& gui, const Projection& projection, const Scene& scene);

}  // namespace wavetank
