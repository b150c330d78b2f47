#pragma once

#include <array>

#include "sim/solver.hpp"

// The step of sea.hpp on the host, without the PML's filters, for what puts waves into water between steps.
namespace wavetank {

/// Values on the same cells of each level.
struct Levels : std::array<Patch, water_levels> {
    explicit Levels(Rect rect) : std::array<Patch, water_levels>{Patch(rect), Patch(rect), Patch(rect), Patch(rect)} {}
    [[nodiscard]] Rect rect() const { return front().rect; }
};

/// Calls `visit(row, lane, i, j, count)` for each stretch of `rect` that lies in one row of a tile with water.
template <class Visit>
void for_each_stretch(const Sea& sea, Rect rect, Visit visit) {
    for (int j = rect.y0; j < rect.y1; ++j) {
        for (int i = rect.x0; i < rect.x1;) {
            const int count = std::min(tile_side - i % tile_side, rect.x1 - i);
            if (const BedRow* row = sea.row(i, j)) visit(*row, i % tile_side, i, j, count);
            i += count;
        }
    }
}

/// Gives the cells of a patch that lie beyond the grid the values of their images, where the patch has those.
void fill_images(const Grid& grid, Patch& patch);

/// The cells of `rect`, which may reach beyond the grid. Along a periodic axis it must then hold the far side too.
Patch read_with_images(Solver& solver, const Grid& grid, Plane plane, Rect rect);

/// P₀ for a surface, on one cell less all round.
Patch surface_pressure(const Problem& problem, const Patch& surface);

/// Sets F of the levels from `first` down, on the cells of `forces`. `pressures` covers one cell more.
void find_forces(const Sea& sea, const Levels& pressures, Levels& forces, int first = 0);

/// How far a level of a cell moves in one step from rest.
double level_half_acceleration(const Sea& sea, const Levels& forces, int level, int i, int j);

}  // namespace wavetank
