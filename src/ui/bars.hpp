#pragma once

#include "ui/gui.hpp"
#include "ui/model.hpp"

// The strips above and below the tank.
namespace wavetank {

void draw_toolbar(Gui& gui, Area area, const Model& model, Commands& commands);

void draw_status_line(Gui& gui, Area area, const Model& model);

}  // namespace wavetank
