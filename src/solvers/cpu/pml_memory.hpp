#pragma once

#include <array>
#include <vector>

#include "sim/grid/problem.hpp"

namespace wavetank {

/// ψ along one axis for a row of a tile: at the low faces, the high faces and the centres.
using Psi = std::array<Lanes, 3>;

/// A PmlState without the axes that a tile has no use for, and in the order in which a sweep reads it.
class PmlMemory {
public:
    /// A tile's share. Each row has an entry for each of Problem::pml_sets(). Along y, the next tile's follow them.
    struct Rows {
        Psi* first = nullptr;
        std::ptrdiff_t pitch = 0;

        [[nodiscard]] Psi& at(int row, int entry) const { return first[row * pitch + entry]; }
    };

    explicit PmlMemory(const Problem& problem);

    /// Of a tile. Null where it is in no layer along that axis.
    [[nodiscard]] Rows along_x(int column, int row);
    [[nodiscard]] Rows along_y(int column, int row);

    [[nodiscard]] PmlState state();
    void set(const PmlState& state);
    void scale(float factor);

private:
    /// Calls `visit` with each entry of a state, and the one here that stands for it.
    template <class State, class Visit>
    void pair_with(State& state, Visit visit);

    int sets_;
    int slots_;
    std::vector<int> column_numbers_;  ///< for each column of tiles, its number among those in a layer, or -1
    std::vector<int> row_numbers_;
    std::vector<Psi> x_;
    std::vector<Psi> y_;
};

}  // namespace wavetank
