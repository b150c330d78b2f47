#pragma once

#include "editor/editor.hpp"
#include "ui/part.hpp"
#include "ui/projection.hpp"

namespace wavetank {

/// How near, in metres, counts as pointing at something.
double reach_in(const Gui& gui, const Projection& projection);

/// Outlines, handles and the tool's cursor, over the tank.
void draw_guides(Sheet& sheet, const Editor& editor);

}  // namespace wavetank
