#pragma once

#include <array>

#include "sim/grid/problem.hpp"
#include "sim/sources/footprint.hpp"

// Reading and stirring the water beside free walls, where a cell may hold only a little, or that of the far side.
namespace wavetank {

/// corners(), less those that a free wall parts from the point.
std::array<Corner, 4> corners_in_reach(const Problem& problem, Vec2 point);

/// The weights with which a point reads or pushes the field. A free wall does not weaken them, and inside one they are
/// 0.
std::array<Corner, 4> wet_corners(const Problem& problem, Vec2 point);

/// Over the tank's: that at the nearest centre on the point's side of any wall.
double density_at(const Problem& problem, Vec2 point);

/// How much of a cell a line source along `heading`, a unit vector, pushes on.
double share_of_line(const Problem& problem, int i, int j, Vec2 heading);

/// Whether links join two cells that touch at a face or a corner, directly or through one more.
bool are_joined(const Problem& problem, std::array<int, 2> a, std::array<int, 2> b);

/// Sets the cells whose centres lie in a wall to 0, as outputs show them.
Patch without_walls(const Problem& problem, Patch field);

/// A cell's value of a field that is given at the centres in the water. One whose centre lies in a wall continues the
/// cells that it is linked to, looking up to `rings` links away.
template <class Field>
double continued(const Problem& problem, int i, int j, const Field& field, int rings = 2) {
    if (!problem.shore(i, j).buried) return field(i, j);
    const Cell cell = problem.cell(i, j);
    for (int ring = 0; ring < rings; ++ring) {
        double sum = 0;
        double weight = 0;
        for (std::size_t side = 0; side < neighbors.size(); ++side) {
            const int x = problem.grid.x.image(i + neighbors[side][0]).cell;
            const int y = problem.grid.y.image(j + neighbors[side][1]).cell;
            if (cell.links[side] == 0 || (ring == 0 && problem.shore(x, y).buried)) continue;
            sum += cell.links[side] * continued(problem, x, y, field, ring);
            weight += cell.links[side];
        }
        if (weight > 0) return sum / weight;
    }
    return 0;
}

}  // namespace wavetank
