#pragma once

#include <functional>
#include <vector>

#include "sim/grid/problem.hpp"

namespace wavetank {

/// A connected body of water, which has modes of its own.
struct Region {
    std::vector<Place> cells;  ///< those in the tank, row by row
    Rect bounds;
    bool outside = false;  ///< it reaches an edge of the tank
    bool open = false;     ///< that edge absorbs
    bool lossless = true;
    bool even = true;  ///< all its cells have one loss, and in water one depth
};

/// In the order of their first cells. `poll` is called often, and may throw.
std::vector<Region> find_regions(const Problem& problem, const std::function<void()>& poll);

/// Keeps what someone who drew the tank would call its shapes: the regions that walls enclose, or failing that the
/// closed ones, or else all. A crack between two walls is no such shape. Returns whether any were dropped.
bool keep_shapes(std::vector<Region>& regions, const Grid& grid);

}  // namespace wavetank
