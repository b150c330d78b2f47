#pragma once

#include "gui/panels/part.hpp"
#include "session/editor.hpp"

// The inspector's rows for what a medium is made of.
namespace wavetank {

/// A list of common materials, in the kinds of wave that have any. It sets every selected medium.
void draw_substance_row(Sheet& sheet, Editor& editor, const Object& medium);

/// Whether a key gets a row. Sound goes by speeds and light by indices, unless the scene gives the other.
bool has_medium_row(std::string_view key, const Object& medium, const Tank& tank);

/// The number that a row shows in place of the key's own, where that is left to another key or to the tank.
std::optional<double> implied_value(std::string_view key, const Object& medium, const Tank& tank);

}  // namespace wavetank
