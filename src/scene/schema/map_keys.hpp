#pragma once

#include <array>
#include <string_view>

#include "scene/schema/param.hpp"

// The table that names a map: { file = "bay.asc", heights = true }.
namespace wavetank {

inline constexpr auto map_keys = std::to_array<std::string_view>(
    {"file", "range", "scale", "heights", "no_data", "top_first", "skip_lines", "columns"});

/// Sets the distribution's file and its options. `info` is that of the setting which holds the table.
void decode_map(const Value& table, const ParamInfo& info, Distribution& out);
Value encode_map(const Distribution& distribution);

}  // namespace wavetank
