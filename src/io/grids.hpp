#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "io/map.hpp"

// What read_map() is made of.
namespace wavetank {

inline constexpr int max_grid_file_side = 16'384;

/// Numbers in the order of their file, and what it says about them.
struct StoredGrid {
    Array2D array;
    bool top_first = false;
    std::optional<double> no_data;
    std::optional<Vec2> extent;
    std::vector<std::string> warnings;
};

StoredGrid decode_esri_grid(std::string_view text, const std::string& source);
StoredGrid decode_csv_grid(std::string_view bytes, const std::string& source, const MapOptions& options,
                           MapOf quantity);

}  // namespace wavetank
