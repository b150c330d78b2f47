#pragma once

#include "gui/widgets/gui.hpp"
#include "session/tools.hpp"

namespace wavetank {

/// About 18 units across, in the present ImGui window.
void paint_tool_icon(const Gui& gui, Tool tool, ImVec2 center, ImU32 color);

}  // namespace wavetank
