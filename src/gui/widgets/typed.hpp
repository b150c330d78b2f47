#pragma once

#include <string>

#include "scene/schema/param.hpp"

// Settings as the panel shows them, and as people type them.
namespace wavetank {

std::string shown_text(const ParamInfo& info, const Value& value);
/// What there is to edit when typing begins.
std::string editable_text(const ParamInfo& info, const Value& value);
/// What the text stands for, unchecked. Where `old` was shown with a prefix, a bare number takes that prefix if it is
/// then nearer to `old`, so that 600 typed over "500 nm" is 600 nm, and 6e-7 is too.
Value typed_value(const ParamInfo& info, std::string text, const Value& old = {});

}  // namespace wavetank
