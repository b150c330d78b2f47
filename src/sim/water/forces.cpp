#include "sim/water/forces.hpp"

#include <algorithm>
#include <utility>

namespace wavetank {

void fill_images(const Grid& grid, Patch& patch) {
    const Rect inside = patch.rect.clipped(grid.all());
    const auto fill = [&](int i, int j) {
        const Axis::Image x = grid.x.image(i);
        const Axis::Image y = grid.y.image(j);
        if (inside.contains(x.cell, y.cell)) patch.at(i, j) = x.sign * y.sign * patch.at(x.cell, y.cell);
    };
    const auto [x0, y0, x1, y1] = patch.rect;
    for (const Rect rim : {Rect{x0, y0, x1, inside.y0}, Rect{x0, inside.y1, x1, y1},
                           Rect{x0, inside.y0, inside.x0, inside.y1}, Rect{inside.x1, inside.y0, x1, inside.y1}}) {
        for_each_cell(rim, fill);
    }
}

Patch read_with_images(Solver& solver, const Grid& grid, Plane plane, Rect rect) {
    Patch result(rect);
    for (const Rect band : rect.clipped(grid.all()).bands()) {
        const Patch part = solver.read(plane, band);
        for (int j = band.y0; j < band.y1; ++j) std::copy_n(&part.at(band.x0, j), band.width(), &result.at(band.x0, j));
    }
    fill_images(grid, result);
    return result;
}

Patch surface_pressure(const Problem& problem, const Patch& surface) {
    Patch pressure(surface.rect.grown(-1));
    const double tension = problem.sea->tension;
    for_each_cell(pressure.rect, [&](int i, int j) {
        const double here = pressure.at(i, j) = surface.at(i, j);
        if (tension == 0) return;
        const Axis::Image x = problem.grid.x.image(i);
        const Axis::Image y = problem.grid.y.image(j);
        Cell cell = problem.cell(x.cell, y.cell);
        if (x.reflected) std::swap(cell.links[0], cell.links[1]);
        if (y.reflected) std::swap(cell.links[2], cell.links[3]);
        double laplacian = 0;
        for (std::size_t side = 0; side < neighbors.size(); ++side) {
            laplacian += cell.links[side] * (surface.at(i + neighbors[side][0], j + neighbors[side][1]) - here);
        }
        pressure.at(i, j) =
            static_cast<float>(here - tension * laplacian * cell.stiffness / (problem.courant * problem.courant));
    });
    return pressure;
}

void find_forces(const Sea& sea, const Levels& pressures, Levels& forces, int first) {
    const std::ptrdiff_t pitch = pressures.rect().width();
    for_each_stretch(sea, forces.rect(), [&](const BedRow& row, int lane, int i, int j, int count) {
        for (int level = first; level < water_levels; ++level) {
            const int upper = std::max(level - 1, 0);
            const int lower = std::min(level + 1, water_levels - 1);
            const float* here = &pressures[level].at(i, j);
            // At the top and the bottom these are the level itself, and add nothing.
            const float* above = &pressures[upper].at(i, j);
            const float* below = &pressures[lower].at(i, j);
            const float* up = &row.coupling[upper][lane];
            const float* down = &row.coupling[lower - 1][lane];
            const auto& [west, east, south, north] = row.links[level];
            Lanes force;
            for (int n = 0; n < count; ++n) {
                force[n] = west[lane + n] * (here[n - 1] - here[n]) + east[lane + n] * (here[n + 1] - here[n]) +
                           south[lane + n] * (here[n - pitch] - here[n]) +
                           north[lane + n] * (here[n + pitch] - here[n]) + up[n] * (above[n] - here[n]) +
                           down[n] * (below[n] - here[n]);
            }
            std::copy_n(force.begin(), count, &forces[level].at(i, j));
        }
    });
}

double level_half_acceleration(const Sea& sea, const Levels& forces, int level, int i, int j) {
    const BedRow* row = sea.row(i, j);
    const int lane = i % tile_side;
    return row == nullptr ? 0 : row->push[level][lane] / (2.0 - row->loss[level][lane]) * forces[level].at(i, j);
}

}  // namespace wavetank
