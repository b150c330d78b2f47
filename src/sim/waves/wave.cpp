#include "sim/waves/wave.hpp"

namespace wavetank {
namespace {

float filtered(double q, const Filter& filter, int lane, float psi) {
    return static_cast<float>(filter.scale[lane] * (q + filter.keep[lane] * psi - filter.gain[lane] * q));
}

/// The second difference along one axis. `lane` is the cell's place along it, and `column` its place in its tile's row.
double second_difference(double low, double high, const std::optional<Stretch>& stretch, int lane,
                         const std::array<Lanes, 3>& psi, int column) {
    if (!stretch) return high - low;
    const double change =
        filtered(high, stretch->high, lane, psi[1][column]) - filtered(low, stretch->low, lane, psi[0][column]);
    return filtered(change, stretch->node, lane, psi[2][column]);
}

/// The filter at the centre of a PML cell, along the axis on which it lies deeper.
struct NodeFilter {
    bool along_x;
    double keep;
    double gain;
    double scale;
};

NodeFilter node_filter(const Problem& problem, int i, int j) {
    const bool along_x = problem.grid.x.depth(i + 0.5) >= problem.grid.y.depth(j + 0.5);
    const int place = along_x ? i : j;
    const Filter& filter = (along_x ? problem.stretch_x : problem.stretch_y)[place / tile_side].value().node;
    const int lane = place % tile_side;
    return {along_x, filter.keep[lane], filter.gain[lane], filter.scale[lane]};
}

}  // namespace

Energy energy_on(const Problem& problem, const Patch& u, const Patch& p, Rect rect) {
    const Rect tank = problem.grid.tank();
    Energy energy;
    for_each_cell(rect, [&](int i, int j) {
        const Cell cell = problem.cell(i, j);
        if (cell.is_wall()) return;
        const double now = u.at(i, j);
        const double past = p.at(i, j);
        double twice = (now - past) * (now - past) / cell.stiffness + cell.pin * now * past;
        for (std::size_t side = 0; side < neighbors.size(); ++side) {
            const int x = i + neighbors[side][0];
            const int y = j + neighbors[side][1];
            twice += cell.links[side] * (u.at(x, y) - now) * (p.at(x, y) - past) / 2;  // a link has two cells
        }
        (tank.contains(i, j) ? energy.tank : energy.pml) += twice / 2;
    });
    return energy;
}

Energy energy_in(Solver& solver, const Problem& problem, Rect rect) {
    Energy energy;
    for (const Rect band : rect.bands()) {
        const Energy part = energy_on(problem, solver.read(Plane::current, band.grown(1)),
                                      solver.read(Plane::past, band.grown(1)), band);
        energy = {energy.tank + part.tank, energy.pml + part.pml};
    }
    return energy;
}

double half_acceleration(const Problem& problem, const Patch& u, const PmlState& pml, int i, int j) {
    if (problem.sea) return 0;
    const Cell cell = problem.cell(i, j);
    const double here = u.at(i, j);
    const double west = cell.links[0] * (here - u.at(i - 1, j));
    const double east = cell.links[1] * (u.at(i + 1, j) - here);
    const double south = cell.links[2] * (here - u.at(i, j - 1));
    const double north = cell.links[3] * (u.at(i, j + 1) - here);
    double laplacian = east - west + north - south;
    if (!problem.grid.tank().contains(i, j)) {
        const int column = i % tile_side;
        const PmlRow& psi = pml[problem.tile(i / tile_side, j / tile_side).pml_slot][j % tile_side];
        laplacian = second_difference(west, east, problem.stretch_x[i / tile_side], column, psi.x, column) +
                    second_difference(south, north, problem.stretch_y[j / tile_side], j % tile_side, psi.y, column);
    }
    return cell.stiffness * (laplacian - cell.pin * here) / 2;
}

Patch half_acceleration(const Problem& problem, const Patch& u, Rect rect) {
    Patch result(rect);
    if (problem.sea) return result;
    for_each_cell(rect, [&](int i, int j) {
        const Cell here = problem.cell(i, j);
        const double center = u.at(i, j);
        double laplacian = -here.pin * center;
        for (std::size_t side = 0; side < neighbors.size(); ++side) {
            laplacian += here.links[side] * (u.at(i + neighbors[side][0], j + neighbors[side][1]) - center);
        }
        result.at(i, j) = static_cast<float>(here.stiffness * laplacian / 2);
    });
    return result;
}

PmlState pml_state_for(Solver& solver, const Problem& problem, Rect rect) {
    return rect.clipped(problem.grid.tank()) == rect ? PmlState() : solver.pml_state();
}

void filter_impulse(const Problem& problem, PmlState& pml, int i, int j, double impulse) {
    const auto [along_x, keep, gain, scale] = node_filter(problem, i, j);
    PmlRow& psi = pml[problem.tile(i / tile_side, j / tile_side).pml_slot][j % tile_side];
    (along_x ? psi.x : psi.y)[2][i % tile_side] -= static_cast<float>(2 * impulse * gain / (keep * scale));
}

double filtered_momentum(const Problem& problem, const PmlState& pml, int i, int j) {
    const auto [along_x, keep, gain, scale] = node_filter(problem, i, j);
    float memory = 0;
    for (int level = 0; level < problem.grid.levels; ++level) {
        const PmlRow& psi =
            pml[problem.tile(i / tile_side, j / tile_side).pml_slot + level * problem.pml_tiles][j % tile_side];
        memory += (along_x ? psi.x : psi.y)[2][i % tile_side];
    }
    return -memory * scale * keep / (2 * (1 - keep));
}

Wave::Wave(Solver& solver, const Problem& problem, Rect area)
    : u(solver.read(Plane::current, area.grown(1))), velocity_dt(area), pml(pml_state_for(solver, problem, area)) {
    for (const Rect band : area.bands()) {
        const Patch p = solver.read(Plane::past, band.grown(1));
        for_each_cell(band, [&](int i, int j) {
            velocity_dt.at(i, j) =
                static_cast<float>(half_acceleration(problem, u, pml, i, j) + (u.at(i, j) - p.at(i, j)));
        });
        const Energy part = energy_on(problem, u, p, band);
        energy = {energy.tank + part.tank, energy.pml + part.pml};
    }
}

void Wave::write(Solver& solver, const Problem& problem) {
    const auto write_plane = [&](Plane plane, auto value) {
        for (const Rect band : rect().bands()) {
            Patch patch(band);
            for_each_cell(band, [&](int i, int j) {
                if (!problem.cell(i, j).is_wall()) patch.at(i, j) = static_cast<float>(value(i, j));
            });
            solver.write(plane, patch);
        }
    };
    write_plane(Plane::current, [&](int i, int j) { return u.at(i, j); });
    u = solver.read(Plane::current, u.rect);  // for the ghost cells
    write_plane(Plane::past, [&](int i, int j) {
        return half_acceleration(problem, u, pml, i, j) - velocity_dt.at(i, j) + u.at(i, j);
    });
    if (!pml.empty()) solver.set_pml_state(pml);
}

}  // namespace wavetank
