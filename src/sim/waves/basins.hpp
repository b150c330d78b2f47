#pragma once

#include <span>
#include <vector>

#include "sim/grid/problem.hpp"

namespace wavetank {

/// The connected bodies of water whose level nothing holds: no fixed wall or edge, no PML and no imposed source.
class Basins {
public:
    static constexpr int none = -1;

    /// Linked cells of one row.
    struct Run {
        int row = 0;
        int x0 = 0;
        int x1 = 0;
        int basin = none;
    };

    Basins() = default;
    Basins(const Problem& problem, std::span<const Place> held);

    [[nodiscard]] int count() const { return count_; }
    /// In order of row, then of column.
    [[nodiscard]] std::span<const Run> runs() const { return runs_; }
    [[nodiscard]] int at(Place place) const;

private:
    std::vector<Run> runs_;
    int count_ = 0;
};

}  // namespace wavetank
