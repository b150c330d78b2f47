#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "gui/panels/documents/origin.hpp"
#include "gui/panels/part.hpp"

namespace wavetank {

/// The names to open for the pages after a scene, or before it, the nearest first. They are the gallery's for a
/// built-in scene, and else the scene files of its folder.
std::vector<std::string> pages_from(const SceneOrigin& origin, bool forward);

/// Whether the two scenes differ only in the values of pinned sliders and in how they are viewed.
bool only_sliders_moved(Scene before, const Scene& now);

/// What stands beside the tank while presenting: the title, the description and the pinned sliders.
void draw_captions(Sheet& sheet, const std::string& title);

}  // namespace wavetank
