#pragma once

#include <filesystem>
#include <string>

#include "base/map_options.hpp"
#include "scene/where.hpp"

namespace wavetank {

/// A quantity over the tank: a formula in x and y, an array in a file, or else a constant.
struct Distribution {
    double constant = 0;
    std::string formula;
    std::filesystem::path file;  ///< relative to Scene::folder
    MapOptions map;              ///< how to read the file
    Where where;

    bool operator==(const Distribution&) const = default;
    [[nodiscard]] bool varies() const { return !formula.empty() || !file.empty(); }
    [[nodiscard]] bool is_zero() const { return !varies() && constant == 0; }
};

}  // namespace wavetank
