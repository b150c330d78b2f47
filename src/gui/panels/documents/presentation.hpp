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

/// A scene's place among its pages, counted from 1.
struct PageNumber {
    std::size_t number = 1;
    std::size_t count = 1;
};
PageNumber page_number(const SceneOrigin& origin);

inline constexpr float page_buttons_width = 148;
/// "2 of 4", between the buttons that turn the page.
void draw_page_buttons(Sheet& sheet, PageNumber page);

/// Whether the two scenes differ only in the values of pinned sliders and in how they are viewed.
bool only_sliders_moved(Scene before, const Scene& now);

/// What stands beside the tank while presenting: the title, the description and the pinned sliders.
void draw_captions(Sheet& sheet, const std::string& title);

}  // namespace wavetank
