#include "sim/sources/holds.hpp"

#include <map>

#include "sim/waves/wave.hpp"

namespace wavetank {
namespace {

/// Over twice the energy of one cell that is raised to 1 in still water.
constexpr double own_energy = 8;

Rect around(Place place) {
    return {place[0], place[1], place[0] + 1, place[1] + 1};
}

}  // namespace

Work snap_held_cells(Solver& solver, const Problem& problem, std::span<const HeldCell> cells) {
    // Tile by tile, since the cells may lie far apart.
    std::map<Place, std::vector<HeldCell>> tiles;
    for (const HeldCell& cell : cells) tiles[{cell.place[0] / tile_side, cell.place[1] / tile_side}].push_back(cell);
    Work work;
    for (const auto& [tile, held] : tiles) {
        Rect rect;
        for (const HeldCell& cell : held) rect = rect.joined(around(cell.place));
        Patch u = solver.read(Plane::current, rect);
        const auto strays = [&](const HeldCell& cell) {
            return std::abs(u.at(cell.place[0], cell.place[1]) - cell.u) > 1e-5F * cell.amplitude;
        };
        if (std::ranges::none_of(held, strays)) continue;
        Patch p = solver.read(Plane::past, rect);
        for (const HeldCell& cell : held) {
            u.at(cell.place[0], cell.place[1]) = cell.u;
            p.at(cell.place[0], cell.place[1]) = cell.p;
            work.gain -=
                own_energy * cell.amplitude * cell.amplitude / problem.cell(cell.place[0], cell.place[1]).density;
        }
        const Rect reached = rect.grown(1).clipped(problem.grid.all());
        const Energy before = energy_in(solver, problem, reached);
        solver.write(Plane::current, u);
        solver.write(Plane::past, p);
        const Energy after = energy_in(solver, problem, reached);
        work.gain += after.tank + after.pml - before.tank - before.pml;
        work.pml_energy += after.pml;
    }
    work.gain = std::max(work.gain, 0.0);
    return work;
}

void ease_holds(Solver& solver, const Problem& problem, std::span<Hold> holds, std::vector<Slip>& slips) {
    Rect rect;
    for (const Slip& slip : slips) rect = rect.joined(around(problem.grid.place_of(slip.cell)));
    const Patch u = solver.read(Plane::current, rect.grown(1));
    const Patch p = solver.read(Plane::past, rect);
    const PmlState pml = pml_state_for(solver, problem, rect);
    std::vector<Slip> left;
    for (const Slip& slip : slips) {
        const auto hold = std::ranges::lower_bound(holds, slip.cell, {}, &Hold::cell);
        if (hold == holds.end() || hold->cell != slip.cell || hold->carry == 0) continue;
        const auto [i, j] = problem.grid.place_of(slip.cell);
        const double loss = problem.cell(i, j).loss;
        const double d = u.at(i, j) - p.at(i, j);
        // Both are measured from u. The signal itself may do work.
        const double free = (1 - loss) * d + (2 - loss) * half_acceleration(problem, u, pml, i, j);
        const double back = hold->value + slip.last_change - d;
        const auto change =
            static_cast<float>(std::clamp<double>(hold->value, std::min(free, back), std::max(free, back)));
        if (std::abs(change - hold->value) <= 0x1p-22F * (std::abs(u.at(i, j)) + std::abs(hold->value))) continue;
        left.push_back({slip.cell, hold->value});
        hold->value = change;
    }
    slips = std::move(left);
}

}  // namespace wavetank
