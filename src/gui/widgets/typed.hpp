#pragma once

#include <string>

#include "scene/schema/param.hpp"

// Settings as the panel shows them, and as people type them.
namespace wavetank {

std::string shown_text(const ParamInfo& info, const Value& value);
/// What there is to edit when typing begins.
std::string editable_text(const ParamInfo& info, const Value& value);
/// What the text stands for, unchecked.
Value typed_value(const ParamInfo& info, std::string text);

}  // namespace wavetank
