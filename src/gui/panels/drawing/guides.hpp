#pragma once

#include "gui/panels/part.hpp"
#include "gui/widgets/overlays/projection.hpp"
#include "session/editor.hpp"

namespace wavetank {

/// How near, in metres, counts as pointing at something.
double reach_in(const Gui& gui, const Projection& projection);

/// Outlines, handles and the tool's cursor, over the tank.
void draw_guides(Sheet& sheet, const Editor& editor);

}  // namespace wavetank
