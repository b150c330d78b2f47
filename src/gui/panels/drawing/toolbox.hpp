#pragma once

#include "gui/panels/part.hpp"
#include "session/editor.hpp"

namespace wavetank {

/// In units of Gui::scale(). A window too small for the toolbox has none, and the tools' keys remain.
float toolbox_width(const Gui& gui);

/// The tools, undo and redo, and the switch for snapping.
void draw_toolbox(Sheet& sheet, Host& host, Editor& editor);

}  // namespace wavetank
