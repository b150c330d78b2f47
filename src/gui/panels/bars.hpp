#pragma once

#include "gui/panels/part.hpp"

// The strips above and below the tank.
namespace wavetank {

void draw_toolbar(Sheet& sheet, std::span<Part* const> parts);

void draw_status_line(Gui& gui, Area area, const Model& model);

}  // namespace wavetank
