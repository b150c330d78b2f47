#pragma once

#include <string>
#include <string_view>

#include "scene/where.hpp"

namespace wavetank {

/// Refuses TOML that no scene needs and that the parser cannot take: it recurses for each dot of a key, and searches
/// a list for each dotted key and each kind of table. Lines are counted on from `start`, unless it has none.
void check_toml_limits(std::string_view text, const Where& start);

/// The text with True, FALSE and so on in lower case where they are values, as TOML wants them.
std::string with_lower_flags(std::string text);

}  // namespace wavetank
