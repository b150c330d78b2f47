#pragma once

#include <optional>
#include <string>

#include "gui/panels/part.hpp"
#include "session/editor.hpp"

// The inspector's rows for text and pictures.
namespace wavetank {

/// Turns a text or a picture into an object, a source or a stamp. Other items have no such row.
void draw_role_row(Sheet& sheet, Host& host, Editor& editor, const Item& item);

/// The fonts of this computer in a list that can be searched.
class FontPicker {
public:
    /// Returns the family that the user picks, which is empty for the built-in one.
    std::optional<Value> row(Sheet& sheet, const std::string& name, const ParamInfo& info, const std::string& family);

private:
    std::string search_;
};

}  // namespace wavetank
