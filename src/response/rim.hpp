#pragma once

#include <optional>
#include <vector>

#include "sim/grid/problem.hpp"

// The contour from which the far field is found: the links into the tank's outermost cells, along its open edges.
namespace wavetank {

struct RimLink {
    Place inner;
    Place outer;
    bool operator==(const RimLink&) const = default;
};

/// A wall or a closed edge that goes on without end, along an axis.
struct Baffle {
    double place = 0;  ///< across it, in the grid's cells
    double open = 1;   ///< +1 if the water lies towards higher cells, else −1
    double sign = 0;   ///< of a source's image in it: −1 if it is fixed, 1 if free, 0 if it absorbs
    bool operator==(const Baffle&) const = default;
};

/// A stretch of the contour through even water, with the whole plane, a half or a quarter beyond it.
struct Rim {
    std::vector<RimLink> links;  ///< counter-clockwise
    std::optional<Baffle> across_x;
    std::optional<Baffle> across_y;
    bool operator==(const Rim&) const = default;
};

/// Throws an InputError that names the cause if there is none.
std::vector<Rim> find_rims(const Problem& problem);

}  // namespace wavetank
