#include "sim/grid/shore.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

namespace wavetank {
namespace {

/// Under 1 for a cell that so little joins to the rest that a full push would raise a spike in it.
double openness(const Cell& cell) {
    return std::min(std::accumulate(cell.links.begin(), cell.links.end(), 0.0), 1.0);
}

bool any_cut(const Problem& problem, const std::array<Corner, 4>& around) {
    return std::ranges::any_of(around, [&](const Corner& corner) { return problem.shore(corner.i, corner.j).cut; });
}

double density_among(const Problem& problem, const std::array<Corner, 4>& around) {
    const Corner nearest = std::ranges::max(around, {}, [&](const Corner& corner) {
        return problem.cell(corner.i, corner.j).is_wall() ? -1 : std::abs(corner.weight);
    });
    return problem.density_at_center(nearest.i, nearest.j);
}

/// The pressure in a light medium hardly follows that in a dense one beside it, so the dense cells count for less.
std::array<Corner, 4> by_density(const Problem& problem, std::array<Corner, 4> around) {
    if (!problem.dense) return around;
    const double own = density_among(problem, around);
    double whole = 0;
    double kept = 0;
    for (Corner& corner : around) {
        whole += std::abs(corner.weight);
        corner.weight *= std::min(own / problem.density_at_center(corner.i, corner.j), 1.0);
        kept += std::abs(corner.weight);
    }
    for (Corner& corner : around) corner.weight *= kept > 0 ? whole / kept : 0;
    return around;
}

}  // namespace

double density_at(const Problem& problem, Vec2 point) {
    return problem.dense ? density_among(problem, corners_in_reach(problem, point)) : 1;
}

bool are_joined(const Problem& problem, std::array<int, 2> a, std::array<int, 2> b) {
    const auto linked = [&](std::array<int, 2> from, std::array<int, 2> to) {
        const Cell cell = problem.cell(from[0], from[1]);
        for (std::size_t side = 0; side < neighbors.size() && !cell.is_wall(); ++side) {
            const std::array next{problem.grid.x.image(from[0] + neighbors[side][0]).cell,
                                  problem.grid.y.image(from[1] + neighbors[side][1]).cell};
            if (next == to && cell.links[side] != 0) return true;
        }
        return from == to;
    };
    const auto through = [&](std::array<int, 2> middle) { return linked(a, middle) && linked(middle, b); };
    return through({a[0], b[1]}) || through({b[0], a[1]});
}

std::array<Corner, 4> corners_in_reach(const Problem& problem, Vec2 point) {
    std::array<Corner, 4> around = corners(problem.grid, point);
    if (!any_cut(problem, around)) return around;
    // The nearest centre in the water tells which side of a wall the point is on.
    Corner nearest;
    for (const Corner& corner : around) {
        if (!problem.in_wall(corner.i, corner.j) && std::abs(corner.weight) > std::abs(nearest.weight))
            nearest = corner;
    }
    for (Corner& corner : around) {
        const bool parted = nearest.weight == 0 ? problem.cell(corner.i, corner.j).is_wall()
                                                : !are_joined(problem, {nearest.i, nearest.j}, {corner.i, corner.j});
        if (parted) corner.weight = 0;
    }
    return around;
}

std::array<Corner, 4> wet_corners(const Problem& problem, Vec2 point) {
    std::array<Corner, 4> around = by_density(problem, corners_in_reach(problem, point));
    if (!any_cut(problem, around)) return around;
    double sum = 0;
    bool wet = false;
    bool pinned = false;
    for (Corner& corner : around) {
        const Cell cell = problem.between_walls(corner.i, corner.j);
        if (problem.shore(corner.i, corner.j).buried) corner.weight *= openness(cell);
        if (corner.weight == 0) continue;
        sum += std::abs(corner.weight);
        wet = wet || !problem.in_wall(corner.i, corner.j);
        pinned = pinned || cell.pin > 0;
    }
    // Towards a fixed wall the field does fall to 0.
    if (pinned) sum = 1;
    for (Corner& corner : around) corner.weight = wet ? corner.weight / sum : 0;
    return around;
}

double share_of_line(const Problem& problem, int i, int j, Vec2 heading) {
    const ShoreCell shore = problem.shore(i, j);
    const Cell cell = problem.between_walls(i, j);
    const Vec2 normal{cell.links[1] - cell.links[0], cell.links[3] - cell.links[2]};
    if (!shore.cut || normal == Vec2{}) return shore.area;
    // A line that crosses the wall is partly inside it, but one that runs along it is not.
    return std::lerp(openness(cell), double{shore.area}, std::pow(dot(normal, heading), 2) / dot(normal, normal));
}

Patch without_walls(const Problem& problem, Patch field) {
    for_each_cell(field.rect, [&](int i, int j) {
        if (problem.in_wall(i, j)) field.at(i, j) = 0;
    });
    return field;
}

}  // namespace wavetank
