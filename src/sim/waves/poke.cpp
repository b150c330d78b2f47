#include "sim/waves/poke.hpp"

#include <algorithm>
#include <vector>

#include "sim/grid/pml.hpp"
#include "sim/water/balance.hpp"
#include "sim/waves/wave.hpp"

namespace wavetank {
namespace {

/// In radii. The profile is below float32 rounding there.
constexpr double poke_reach = 6.5;

/// The cells that a poke covers along one axis. On a periodic one they run on past the grid's ends.
class Extent {
public:
    Extent(const Axis& axis, double center, double reach) : axis_(axis) {
        const int total = axis.total();
        reach = std::min<double>(reach + 2, axis.periodic() ? total / 2.0 : total);
        center = std::clamp<double>(center, -1, total);
        low = static_cast<int>(std::ceil(center - reach));
        high = std::min(static_cast<int>(std::floor(center + reach)) + 1, axis.periodic() ? low + total : total);
        if (!axis.periodic()) low = std::max(low, 0);
    }

    /// For each of some cells in or beyond the grid, where its image lies in the extent, if it does.
    [[nodiscard]] std::vector<Axis::Image> images(int first, int end) const {
        std::vector<Axis::Image> result;
        for (int cell = first; cell < end; ++cell) {
            Axis::Image& image = result.emplace_back(axis_.image(cell));
            if (axis_.periodic()) image.cell = low + axis_.image(image.cell - low).cell;
        }
        return result;
    }

    int low;
    int high;

private:
    Axis axis_;
};

/// Whether the cells all lie in the grid, and in tiles without walls.
bool is_open(const Problem& problem, Rect rect) {
    bool open = rect.clipped(problem.grid.all()) == rect;
    const Rect tiles{rect.x0 / tile_side, rect.y0 / tile_side, (rect.x1 - 1) / tile_side + 1,
                     (rect.y1 - 1) / tile_side + 1};
    for_each_cell(tiles, [&](int column, int row) {
        open = open && !problem.tile(column, row).links && !problem.tile(column, row).solid();
    });
    return open;
}

/// 1 for each cell of `rect` that water joins to the centre, or for every cell of water if the centre is in a wall.
Patch reachable(const Problem& problem, Rect rect, Vec2 center) {
    const auto cell = [&](int i, int j) {
        return problem.cell(problem.grid.x.image(i).cell, problem.grid.y.image(j).cell);
    };
    Patch found(rect);
    if (is_open(problem, rect)) {
        std::ranges::fill(found.values, 1);
        return found;
    }
    const int first_i = static_cast<int>(std::clamp<double>(std::round(center.x), rect.x0, rect.x1 - 1));
    const int first_j = static_cast<int>(std::clamp<double>(std::round(center.y), rect.y0, rect.y1 - 1));
    if (problem.in_wall(problem.grid.x.image(first_i).cell, problem.grid.y.image(first_j).cell)) {
        for_each_cell(rect, [&](int i, int j) { found.at(i, j) = cell(i, j).is_wall() ? 0 : 1; });
        return found;
    }
    found.at(first_i, first_j) = 1;
    std::vector<std::array<int, 2>> front{{first_i, first_j}};
    for (std::vector<std::array<int, 2>> next; !front.empty(); front.swap(next), next.clear()) {
        for (const auto [i, j] : front) {
            const Cell here = cell(i, j);
            for (std::size_t side = 0; side < neighbors.size(); ++side) {
                const int x = i + neighbors[side][0];
                const int y = j + neighbors[side][1];
                if (here.links[side] == 0 || !rect.contains(x, y) || found.at(x, y) != 0) continue;
                found.at(x, y) = 1;
                next.push_back({x, y});
            }
        }
    }
    return found;
}

Patch shape_of(const Problem& problem, const Poke& poke, Rect rect) {
    const Grid& grid = problem.grid;
    const Vec2 center = grid.place(poke.position);
    const double sigma = poke.radius / grid.cell;
    Patch shape = reachable(problem, rect, center);
    // exp(−q) is a product of one factor for the column and one for the row.
    const auto half_square = [&](double offset) { return offset * offset / (2 * sigma * sigma); };
    const auto factor = [&](const Axis& axis, int cell, double middle) {
        return std::exp(-half_square(cell - middle)) * pml_fade(axis.depth(cell + 0.5));
    };
    std::vector<double> across;
    std::vector<double> up;
    for (int i = rect.x0; i < rect.x1; ++i) across.push_back(factor(grid.x, i, center.x));
    for (int j = rect.y0; j < rect.y1; ++j) up.push_back(factor(grid.y, j, center.y));
    const auto each_cell = [&](auto visit) {
        for_each_cell(rect, [&](int i, int j) {
            const double q = half_square(i - center.x) + half_square(j - center.y);
            if (shape.at(i, j) == 0 || q > poke_reach * poke_reach / 2) {
                shape.at(i, j) = 0;
            } else {
                visit(i, j, q, across[i - rect.x0] * up[j - rect.y0]);
            }
        });
    };

    double moat = poke.profile == Profile::drop ? 1 : 0;
    if (poke.keep_level && poke.profile == Profile::drop) {
        double hill = 0;
        double trench = 0;
        each_cell([&](int i, int j, double q, double bell) {
            const double mass = 1 / problem.cell(grid.x.image(i).cell, grid.y.image(j).cell).stiffness;
            hill += mass * bell;
            trench += mass * bell * q;
        });
        if (trench == 0) return Patch(rect);
        moat = hill / trench;
    }
    each_cell([&](int i, int j, double q, double bell) {
        shape.at(i, j) = static_cast<float>(poke.amplitude * (1 - moat * q) * bell);
    });
    return shape;
}

}  // namespace

double add_at_rest(Solver& solver, const Problem& problem, const Patch& around) {
    double energy = 0;
    Patch u(around.rect.grown(-1));
    Patch p = half_acceleration(problem, around, u.rect);
    for_each_cell(u.rect, [&](int i, int j) {
        const Cell cell = problem.cell(i, j);
        if (!cell.is_wall()) energy -= static_cast<double>(around.at(i, j)) * p.at(i, j) / cell.stiffness;
        p.at(i, j) += u.at(i, j) = around.at(i, j);
    });
    solver.add(Plane::current, u);
    solver.add(Plane::past, p);
    return energy;
}

double apply_poke(Solver& solver, const Problem& problem, const Poke& poke) {
    const Grid& grid = problem.grid;
    const Vec2 center = grid.place(poke.position);
    const Extent x(grid.x, center.x, poke_reach * poke.radius / grid.cell);
    const Extent y(grid.y, center.y, poke_reach * poke.radius / grid.cell);
    const Rect rect{x.low, y.low, x.high, y.high};
    if (rect.empty()) return 0;
    const Patch shape = shape_of(problem, poke, rect);

    // That which has most of its energy.
    const double wavenumber = (poke.profile == Profile::drop ? std::numbers::sqrt2 : 0.8) * grid.cell / poke.radius;

    double energy = 0;
    for_each_cell({-1, -1, 2, 2}, [&](int turns_x, int turns_y) {
        const int dx = turns_x * grid.x.total();
        const int dy = turns_y * grid.y.total();
        for (const Rect piece :
             Rect{rect.x0 + dx, rect.y0 + dy, rect.x1 + dx, rect.y1 + dy}.clipped(grid.all()).bands()) {
            Patch around(piece.grown(problem.sea ? 2 : 1));
            const std::vector<Axis::Image> columns = x.images(around.rect.x0, around.rect.x1);
            const std::vector<Axis::Image> rows = y.images(around.rect.y0, around.rect.y1);
            for_each_cell(around.rect, [&](int i, int j) {
                const Axis::Image column = columns[i - around.rect.x0];
                const Axis::Image row = rows[j - around.rect.y0];
                if (rect.contains(column.cell, row.cell))
                    around.at(i, j) = column.sign * row.sign * shape.at(column.cell, row.cell);
            });
            energy +=
                problem.sea ? add_surface(solver, problem, around, wavenumber) : add_at_rest(solver, problem, around);
        }
    });
    return energy;
}

}  // namespace wavetank
