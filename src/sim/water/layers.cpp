#include "sim/water/layers.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/grid/pml.hpp"
#include "sim/waves/wave.hpp"

namespace wavetank {
namespace {

/// Of the wave, when a link opens or closes. It is several times what a search has seen such an edit add.
constexpr double most_calmed = 0.15;

/// The greatest change of a link of the surface in a PML, from 0 to 1.
double change_in_pml(const Problem& before, const Problem& after, Rect rect) {
    double change = 0;
    for_each_cell(rect, [&](int i, int j) {
        if (after.grid.tank().contains(i, j)) return;
        const auto link = [&](const Problem& problem, std::size_t side) {
            const BedRow* row = problem.sea->row(i, j);
            return row == nullptr ? 0.0 : row->links[0][side][i % tile_side] * (1 + problem.sea->tension);
        };
        for (std::size_t side = 0; side < neighbors.size(); ++side) {
            const double was = link(before, side);
            const double now = link(after, side);
            if (was != now) change = std::max(change, std::abs(now - was) / std::max(was, now));
        }
    });
    return change;
}

float kept_share(float was, float now) {
    return now < was ? now / was : 1;
}

/// From 0 at the ends of a stretch to 1 inside it. The grid's own ends do not count.
double taper(int cell, int low, int high, int total, int margin) {
    const int inset = std::min(low > 0 ? cell - low : margin, high < total ? high - 1 - cell : margin);
    return (1 - std::cos(pi * std::min(inset, margin) / margin)) / 2;
}

}  // namespace

void thin_pml_memory(Solver& solver, const Problem& before, const Problem& after, Rect rect) {
    PmlState pml = pml_state_for(solver, after, rect);
    if (pml.empty()) return;
    for_each_cell(rect, [&](int i, int j) {
        const int slot = after.tile(i / tile_side, j / tile_side).pml_slot;
        const BedRow* was = before.sea->row(i, j);
        const BedRow* now = after.sea->row(i, j);
        if (slot < 0 || was == nullptr || now == nullptr) return;
        const int lane = i % tile_side;
        for (const auto& [axis, low] : {std::pair(&PmlRow::x, 0U), std::pair(&PmlRow::y, 2U)}) {
            float& surface = (pml[slot][j % tile_side].*axis)[2][lane];
            for (int level = 0; level < water_levels; ++level) {
                std::array<Lanes, 3>& memory = pml[slot + level * after.pml_tiles][j % tile_side].*axis;
                const float behind = kept_share(was->links[level][low][lane], now->links[level][low][lane]);
                const float ahead = kept_share(was->links[level][low + 1][lane], now->links[level][low + 1][lane]);
                memory[0][lane] *= behind;
                memory[1][lane] *= ahead;
                // The filter at the centre remembers momentum, which is mostly the surface's and must not be lost.
                const float moved = memory[2][lane] * (1 - std::min(behind, ahead));
                memory[2][lane] -= moved;
                surface += moved;
            }
        }
    });
    solver.set_pml_state(pml);
}

void calm_pml(Solver& solver, const Problem& before, const Problem& after, Rect rect, int margin) {
    const Grid& grid = after.grid;
    const double share = most_calmed * change_in_pml(before, after, rect);
    if (share == 0) return;
    Patch kept(rect);
    PmlState pml = solver.pml_state();
    for_each_cell(rect, [&](int i, int j) {
        kept.at(i, j) = 1;
        if (grid.tank().contains(i, j)) return;
        const double deep = 1 - pml_fade(grid.x.depth(i + 0.5)) * pml_fade(grid.y.depth(j + 0.5));
        const double near =
            taper(i, rect.x0, rect.x1, grid.x.total(), margin) * taper(j, rect.y0, rect.y1, grid.y.total(), margin);
        const float factor = kept.at(i, j) = static_cast<float>(1 - share * deep * near);
        for (int set = 0; set < after.pml_sets(); ++set) {
            PmlRow& psi = pml[after.tile(i / tile_side, j / tile_side).pml_slot + set * after.pml_tiles][j % tile_side];
            for (Lanes& memory : psi.x) memory[i % tile_side] *= factor;
            for (Lanes& memory : psi.y) memory[i % tile_side] *= factor;
        }
    });
    solver.set_pml_state(pml);
    for (int level = 0; level < water_levels; ++level) {
        for (const Plane plane : {Plane::current.at(level), Plane::past.at(level)}) {
            Patch values = solver.read(plane, rect);
            std::ranges::transform(values.values, kept.values, values.values.begin(), std::multiplies{});
            solver.write(plane, values);
        }
    }
}

}  // namespace wavetank
