#pragma once

#include <string>
#include <string_view>

#include "scene/schema/value.hpp"

namespace wavetank {

/// A TOML document in UTF-8 as a table, with keys in lower case. `source` names it in messages.
Value parse_toml(std::string_view text, const std::string& source);

/// One value as typed on a command line. What is not TOML is taken as text, so names need no quotes.
Value parse_loose_value(std::string_view text, const Where& where);

}  // namespace wavetank
