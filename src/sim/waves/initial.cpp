#include "sim/waves/initial.hpp"

#include <fmt/format.h>

#include "scene/sampler.hpp"
#include "scene/schema/schema.hpp"
#include "sim/grid/pml.hpp"
#include "sim/grid/shore.hpp"
#include "sim/water/balance.hpp"
#include "sim/waves/box_mode.hpp"
#include "sim/waves/wave.hpp"

namespace wavetank {
namespace {

template <class Function>
void write_displacement(Solver& solver, const Problem& problem, Rect rect, Function displacement) {
    for (const Rect band : rect.bands()) {
        Patch u(band);
        for_each_cell(band, [&](int i, int j) {
            if (!problem.cell(i, j).is_wall()) u.at(i, j) = static_cast<float>(displacement(i, j));
        });
        solver.write(Plane::current, u);
    }
}

double faded_cell(const Grid& grid, const std::vector<float>& cells, int i, int j) {
    return cells[static_cast<std::size_t>(grid.y.in_tank(j)) * grid.x.cells + grid.x.in_tank(i)] *
           pml_fade(grid.x.depth(i + 0.5)) * pml_fade(grid.y.depth(j + 0.5));
}

/// Sets p from u and the centred velocity times dt. Taking p = u − velocity·dt would cost an order of accuracy.
template <class Function>
void write_velocity(Solver& solver, const Problem& problem, Rect rect, Start start, Function velocity_dt) {
    for (const Rect band : rect.bands()) {
        const Patch u = solver.read(Plane::current, band.grown(1));
        Patch p = start == Start::centered ? half_acceleration(problem, u, band) : Patch(band);
        for_each_cell(band, [&](int i, int j) {
            if (!problem.cell(i, j).is_wall())
                p.at(i, j) = static_cast<float>(u.at(i, j) - velocity_dt(i, j) + p.at(i, j));
        });
        solver.write(Plane::past, p);
    }
}

}  // namespace

void set_initial_state(Solver& solver, const Problem& problem, const Scene& scene) {
    const Initial& initial = scene.initial;
    const bool boxes = std::ranges::any_of(scene.objects, &Object::holds_mode);
    const Grid& grid = problem.grid;
    const bool by_cell = initial.cells && initial.cells->size() == grid.tank().area();
    if (initial.displacement.is_zero() && initial.velocity.is_zero() && !boxes && !by_cell) return;
    // The layers continue the tank's outermost cells, and fade them out.
    const auto sample = [&](const Sampler& sampler, int i, int j, double most) {
        const double value = continued(problem, i, j, [&](int x, int y) {
            const Vec2 point = grid.center(grid.x.in_tank(x) + grid.x.before, grid.y.in_tank(y) + grid.y.before);
            const double given = sampler.at(point);
            if (std::abs(given) > most) sampler.refuse(point, given, fmt::format("from {:g} to {:g}", -most, most));
            return given;
        });
        return value * pml_fade(grid.x.depth(i + 0.5)) * pml_fade(grid.y.depth(j + 0.5));
    };
    {
        // An array from a file is let go before p takes up any memory.
        const Sampler u(initial.displacement, "displacement", scene.tank, scene.folder);
        write_displacement(solver, problem, grid.all(), [&](int i, int j) {
            return sample(u, i, j, any_amplitude.high) + (by_cell ? faded_cell(grid, *initial.cells, i, j) : 0);
        });
    }
    for (const Object& object : scene.objects) {
        if (object.holds_mode()) add_box_mode(solver, problem, object);
    }
    const Sampler v(initial.velocity, "velocity", scene.tank, scene.folder);
    const bool at_rest = initial.velocity.is_zero();
    write_velocity(solver, problem, grid.all(), initial.start, [&](int i, int j) {
        if (at_rest) return 0.0;
        const double one_plus_g = initial.start == Start::centered ? 2 / (2.0 - problem.cell(i, j).loss) : 1;
        return sample(v, i, j, any_amplitude.high / problem.dt) * problem.dt * one_plus_g;
    });
    if (problem.sea) start_levels(solver, problem, {});
}

}  // namespace wavetank
