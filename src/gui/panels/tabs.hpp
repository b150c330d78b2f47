#pragma once

#include "gui/panels/part.hpp"

// The rows of the side panel's tabs.
namespace wavetank {

void draw_waves_tab(Sheet& sheet, std::span<Part* const> parts);
void draw_tank_tab(Sheet& sheet, bool& scale_contents);
void draw_look_tab(Sheet& sheet, std::span<Part* const> parts);

}  // namespace wavetank
