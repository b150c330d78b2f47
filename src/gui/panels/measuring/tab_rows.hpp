#pragma once

#include <string_view>

#include "gui/panels/part.hpp"

// Rows that the parts of the Measure tab share. Each returns whether its button was clicked.
namespace wavetank {

/// Of each of that many buttons, which fill the rest of a row.
ImVec2 row_button_size(const Gui& gui, int in_row = 1);

bool wide_button(Gui& gui, std::string_view name, std::string_view text);
/// How far a job is, with a button "<name>.cancel".
bool progress_row(Gui& gui, std::string_view name, std::string_view text, double share);
/// The button "<name>.finer".
bool finer_grid_button(Gui& gui, std::string_view name);

inline constexpr std::string_view checking_text = "On a finer grid…";

}  // namespace wavetank
