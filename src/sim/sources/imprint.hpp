#pragma once

#include <vector>

#include "scene/scene.hpp"
#include "sim/grid/grid.hpp"

namespace wavetank {

/// A source's text or picture among the cells of a grid. The patches may reach a little beyond the grid.
class Imprint {
public:
    /// Throws an InputError if a picture cannot be read.
    Imprint(const Grid& grid, const Source& source, const Folder& folder);

    /// The share of each cell that it covers, blurred by `sigma` cells.
    [[nodiscard]] Patch cover(double sigma) const;
    /// The part of its outline's normal along x or y, summed along the outline, in cells, with bilinear weights.
    [[nodiscard]] Patch rim_across() const { return rim(false); }
    [[nodiscard]] Patch rim_up() const { return rim(true); }

private:
    [[nodiscard]] Rect reach(int margin) const;
    [[nodiscard]] Patch rim(bool by_columns) const;
    /// Calls `visit(line, from, to)` for each covered stretch of several lines in each row or column of `rect`. All
    /// three are in cells, as by Grid::place().
    template <class Visit>
    void scan(Rect rect, bool by_columns, Visit visit) const;

    Grid grid_;
    std::vector<Object> ink_;
    Box box_;
};

}  // namespace wavetank
