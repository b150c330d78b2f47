#pragma once

#include "gui/panels/part.hpp"

// The strips above and below the tank.
namespace wavetank {

void draw_toolbar(Sheet& sheet, std::span<Part* const> parts);

void draw_status_line(Gui& gui, Area area, const Model& model);

/// A button of the toolbar that shows a word beside its icon, where the window is wide enough.
bool toolbar_button(Gui& gui, Action action, std::string_view word);
/// In units of Gui::scale().
float toolbar_button_width(const Gui& gui, std::string_view word);

}  // namespace wavetank
