#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "base/map_options.hpp"
#include "io/npy.hpp"

namespace wavetank {

/// A quantity over the tank, bottom row first. It is NaN where the file has no data.
struct Map : Array2D {
    std::optional<Vec2> extent;  ///< in metres, if the file gives the size of its cells
    float greatest = 0;          ///< of its values and 0
    std::vector<std::string> warnings;
};

/// Only a depth has a meaning for a place without data, which is land.
enum class MapOf { depth, other };

/// Reads a NumPy file, an ESRI ASCII grid, a grey PNG or a CSV grid, told apart by content. Throws an InputError that
/// names the file, the cause, and the options that would settle it.
Map read_map(const std::filesystem::path& path, const MapOptions& options = {}, MapOf quantity = MapOf::other);

/// The same for an array that is in no file, as if it were in a NumPy one. `source` names it in messages.
Map map_from(Array2D array, const std::string& source, const MapOptions& options, MapOf quantity);

/// Whether a text starts as an ESRI ASCII grid does.
bool is_esri_grid(std::string_view text);

}  // namespace wavetank
