#include "sim/water/balance.hpp"

#include <algorithm>
#include <functional>
#include <numeric>
#include <utility>

#include "base/interrupt.hpp"
#include "sim/memory.hpp"
#include "sim/sources/hull.hpp"

namespace wavetank {
namespace {

constexpr int most_iterations = 400;
/// An iteration that takes out less than this share of the wave's energy is the last.
constexpr double least_progress = 3e-6;

/// Calls `visit(level, row, lane, i, j, count)` for the stretches of each level under the surface.
template <class Visit>
void for_lower_levels(const Sea& sea, Rect rect, Visit visit) {
    for_each_stretch(sea, rect, [&](const BedRow& row, int lane, int i, int j, int count) {
        for (int level = 1; level < water_levels; ++level) visit(level, row, lane, i, j, count);
    });
}

/// One over the diagonal of a level's equation, which its push is in proportion to, apart from any loss.
float yield_of(const BedRow& row, int level, int lane) {
    return row.push[level][lane] / (1 - row.loss[level][lane] / 2) / 1.8F;
}

/// About the potential energy of the short waves, which is what the levels must get right.
double ripple_energy(const Sea& sea, const Patch& surface_forces) {
    double sum = 0;
    for_each_stretch(sea, surface_forces.rect, [&](const BedRow& row, int lane, int i, int j, int count) {
        for (int n = 0; n < count; ++n) {
            const double force = surface_forces.at(i + n, j);
            if (force != 0)
                sum += force * force /
                       (2.0 * (row.links[0][0][lane + n] + row.links[0][2][lane + n]) + row.coupling[0][lane + n]);
        }
    });
    return sum;
}

/// The levels under a surface, by a first guess that is right for long waves and then in balance.
Levels balanced_under(const Problem& problem, const Patch& surface, std::span<const HullPose> hulls) {
    Levels pressures(surface.rect.grown(-1));
    pressures[0] = surface_pressure(problem, surface);
    add_hull_pressures(pressures[0], problem.grid, hulls);
    std::fill(pressures.begin() + 1, pressures.end(), pressures[0]);
    balance(problem, pressures, Levels(surface.rect.grown(-2)));
    return pressures;
}

/// Adds a surface at rest with these pressures, which cover one cell less all round. Returns its energy.
double add_levels(Solver& solver, const Sea& sea, const Patch& surface, const Levels& pressures) {
    const Rect rect = surface.rect.grown(-2);
    Levels forces(rect);
    find_forces(sea, pressures, forces);
    double energy = 0;
    for (int level = 0; level < water_levels; ++level) {
        Patch u(rect);
        Patch p(rect);
        for_each_cell(rect, [&](int i, int j) {
            u.at(i, j) = (level == 0 ? surface : pressures[level]).at(i, j);
            p.at(i, j) = static_cast<float>(u.at(i, j) + level_half_acceleration(sea, forces, level, i, j));
            energy -= 0.5 * pressures[level].at(i, j) * forces[level].at(i, j);
        });
        solver.add(Plane::current.at(level), u);
        solver.add(Plane::past.at(level), p);
    }
    return sea.energy_scale * energy;
}

}  // namespace

// Conjugate gradients, with the diagonal as the preconditioner.
void balance(const Problem& problem, Levels& pressures, Levels wanted) {
    const Sea& sea = *problem.sea;
    const Rect rect = wanted.rect();
    Levels forces(rect);
    find_forces(sea, pressures, forces);
    const double enough = least_progress * ripple_energy(sea, forces[0]);
    Levels& residual = wanted;
    double size = 0;
    for_lower_levels(sea, rect, [&](int level, const BedRow& row, int lane, int i, int j, int count) {
        for (int n = 0; n < count; ++n) {
            const double left = residual[level].at(i + n, j) =
                forces[level].at(i + n, j) - residual[level].at(i + n, j);
            size += left * left * yield_of(row, level, lane + n);
        }
    });

    Levels way(pressures.rect());
    float turn = 0;
    for (int iteration = 0; iteration < most_iterations && size > 0; ++iteration) {
        throw_if_interrupted();
        for_lower_levels(sea, rect, [&](int level, const BedRow& row, int lane, int i, int j, int count) {
            float* along = &way[level].at(i, j);
            const float* left = &residual[level].at(i, j);
            for (int n = 0; n < count; ++n) along[n] = turn * along[n] + left[n] * yield_of(row, level, lane + n);
        });
        for (int level = 1; level < water_levels; ++level) fill_images(problem.grid, way[level]);
        find_forces(sea, way, forces, 1);
        double curvature = 0;
        for_lower_levels(sea, rect, [&](int level, const BedRow& /*row*/, int /*lane*/, int i, int j, int count) {
            curvature -= std::transform_reduce(&way[level].at(i, j), &way[level].at(i, j) + count,
                                               &forces[level].at(i, j), 0.0, std::plus{}, std::multiplies<double>{});
        });
        if (!(curvature > 0)) break;
        const auto stride = static_cast<float>(size / curvature);
        double next_size = 0;
        for_lower_levels(sea, rect, [&](int level, const BedRow& row, int lane, int i, int j, int count) {
            float* pressure = &pressures[level].at(i, j);
            float* left = &residual[level].at(i, j);
            const float* along = &way[level].at(i, j);
            const float* force = &forces[level].at(i, j);
            Lanes step;
            for (int n = 0; n < count; ++n) pressure[n] += stride * along[n];
            for (int n = 0; n < count; ++n) left[n] += stride * force[n];
            for (int n = 0; n < count; ++n) step[n] = left[n] * yield_of(row, level, lane + n);
            next_size +=
                std::transform_reduce(left, left + count, step.begin(), 0.0, std::plus{}, std::multiplies<double>{});
        });
        if (stride * size <= enough) break;
        turn = static_cast<float>(next_size / std::exchange(size, next_size));
    }
    for (int level = 1; level < water_levels; ++level) fill_images(problem.grid, pressures[level]);
}

void start_levels(Solver& solver, const Problem& problem, std::span<const HullPose> hulls) {
    const Grid& grid = problem.grid;
    require_memory(grid, 8 * water_levels);
    const Patch surface = read_with_images(solver, grid, Plane::current, grid.all().grown(2));
    Patch velocity = read_with_images(solver, grid, Plane::past, surface.rect);
    std::ranges::transform(surface.values, velocity.values, velocity.values.begin(), std::minus{});
    const bool moves = std::ranges::any_of(velocity.values, [](float value) { return value != 0; });
    if (moves) {
        const Levels change = balanced_under(problem, velocity, {});
        for (int level = 1; level < water_levels; ++level) {
            Patch past(grid.all());
            for_each_cell(past.rect, [&](int i, int j) {
                if (!problem.cell(i, j).is_wall()) past.at(i, j) = -change[level].at(i, j);
            });
            solver.write(Plane::past.at(level), past);
        }
    }
    const Levels pressures = balanced_under(problem, surface, hulls);
    for (const Rect band : grid.all().bands()) {
        Levels forces(band);
        find_forces(*problem.sea, pressures, forces);
        for (int level = 0; level < water_levels; ++level) {
            Patch values(band);
            for_each_cell(band, [&](int i, int j) {
                if (level > 0 && !problem.cell(i, j).is_wall()) values.at(i, j) = pressures[level].at(i, j);
            });
            if (level > 0) solver.write(Plane::current.at(level), values);
            for_each_cell(band, [&](int i, int j) {
                values.at(i, j) += static_cast<float>(level_half_acceleration(*problem.sea, forces, level, i, j));
            });
            solver.add(Plane::past.at(level), values);
        }
    }
}

double add_surface(Solver& solver, const Problem& problem, const Patch& surface, double wavenumber) {
    const Sea& sea = *problem.sea;
    const Rect rect = surface.rect.grown(-2);
    Levels pressures(rect.grown(1));
    pressures[0] = surface_pressure(problem, surface);
    float depth = 0;
    SurfaceMode mode;
    for_each_cell(pressures.rect(), [&](int i, int j) {
        const float pressure = pressures[0].at(i, j);
        const float here = sea.depth(problem.grid.x.image(i).cell, problem.grid.y.image(j).cell);
        if (pressure == 0 || here <= 0) return;
        if (here != std::exchange(depth, here)) mode = sea.columns->mode(depth, wavenumber);
        for (int level = 1; level < water_levels; ++level)
            pressures[level].at(i, j) = static_cast<float>(mode.shape[level] * pressure);
    });
    return add_levels(solver, sea, surface, pressures);
}

double add_balanced_surface(Solver& solver, const Problem& problem, const Patch& surface) {
    require_memory(problem.grid, 8 * water_levels);
    Levels pressures = balanced_under(problem, surface, {});
    for_each_cell(problem.grid.all(), [&](int i, int j) {
        if (!problem.cell(i, j).is_wall()) return;
        for (int level = 1; level < water_levels; ++level) pressures[level].at(i, j) = 0;
    });
    return add_levels(solver, *problem.sea, surface, pressures);
}

}  // namespace wavetank
