#pragma once

#include <optional>
#include <vector>

#include "sim/grid/problem.hpp"

// The contour from which the far field is found: the links into the tank's outermost cells, along its open edges.
namespace wavetank {

struct RimLink {
    Place inner;
    Place outer;
    double weight = 1;  ///< less beside a wall
    bool operator==(const RimLink&) const = default;
};

/// A wall or a closed edge that goes on without end, along an axis.
struct Baffle {
    double place = 0;       ///< across it, in the grid's cells
    double open = 1;        ///< +1 if the water lies towards higher cells, else −1
    double admittance = 0;  ///< over the water's: 0 if it is free, and infinity if it is fixed

    bool operator==(const Baffle&) const = default;
    /// Of a plane wave, given the cosine of its angle to the normal.
    [[nodiscard]] double reflection(double cosine) const {
        if (admittance == 0 || admittance == infinity) return admittance == 0 ? 1 : -1;
        return (std::abs(cosine) - admittance) / (std::abs(cosine) + admittance);
    }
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
