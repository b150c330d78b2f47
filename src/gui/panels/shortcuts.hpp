#pragma once

#include <optional>

#include "gui/widgets/gui.hpp"

namespace wavetank {

/// Draws the sheet of keys in the middle of the window. Returns where it lies, or nothing if it was closed.
std::optional<Area> draw_shortcuts(Gui& gui);

}  // namespace wavetank
