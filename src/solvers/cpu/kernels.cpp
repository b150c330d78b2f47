#include "solvers/cpu/kernels.hpp"

#include <algorithm>
#include <array>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/cpu/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "solvers/cpu/flush_denormals.hpp"
#include "solvers/cpu/step_inl.hpp"
#include "solvers/cpu/sweep_inl.hpp"
#include "solvers/cpu/totals_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wavetank::HWY_NAMESPACE {

void fill_ghosts(const Grid& grid, float* plane, int y) {
    mirror_rows(grid, plane, y, y + 1);
}

/// The rows y to y + rows, all in one row of tiles.
HWY_INLINE void take_step(const Sweep& sweep, const Grid& grid, Step& step, int y, int rows) {
    const std::uint32_t start = grid.index(0, y);
    const std::uint32_t end = grid.index(0, y + rows);
    const Row row{step.u + start, step.p + start, grid.pitch(), y % tile_side};
    step.watched.visit(start, end, [&](std::uint32_t cell, auto slot) { step.samples[slot] = step.u[cell]; });
    for (const Span& span : sweep.spans[y / tile_side]) step_span(span, row, rows);
    if (sweep.squares != nullptr) add_squares(row.u, sweep.squares + start, static_cast<int>(end - start));
    step.kicks.visit(start, end, [&](const Kick& kick, auto /*slot*/) { step.p[kick.cell] += kick.value; });
    step.holds.visit(start, end, [&](const Hold& hold, auto /*slot*/) {
        step.p[hold.cell] = hold.carry * step.u[hold.cell] + hold.value;
    });
    mirror_rows(grid, step.p, y, y + rows);
}

void sweep_wedge(const Sweep& sweep, Wedge wedge) {
    constexpr int stride = 8;  // rows that take a step together
    const FlushDenormals flush;
    const Grid grid = sweep.grid;
    std::array<Step, deepest_sweep> steps;
    for (int t = 0; t < sweep.steps; ++t) steps[t] = step_of(sweep, t);
    walk_wedge(wedge, sweep.steps, grid.y.total(), stride,
               [&](int t, int y, int count) HWY_ATTR { take_step(sweep, grid, steps[t], y, count); });
}

Totals total_tile_row(const Problem& problem, const float* current, const float* past, int row, float level,
                      float gain) {
    const Grid& grid = problem.grid;
    return total_tiles(problem, current, row, level, gain, [&](const Tile& tile, int i, int j) HWY_ATTR {
        const float* u = current + grid.index(i, j);
        const float* p = past + grid.index(i, j);
        const Vec d = hn::Mul(splat(gain), hn::Sub(load(u), load(p)));
        const LinkRow* links = tile.links ? &(*tile.links)[j % tile_side] : nullptr;
        return hn::MulAdd(d, hn::Div(d, stiffness_of(tile, i, j)),
                          potential(u, p, grid.pitch(), links, i % tile_side, splat(gain)));
    });
}

std::int64_t target() {
    return HWY_TARGET;
}

}  // namespace wavetank::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wavetank {

HWY_EXPORT(sweep_wedge);
HWY_EXPORT(fill_ghosts);
HWY_EXPORT(total_tile_row);
HWY_EXPORT(target);

void sweep_wedge(const Sweep& sweep, Wedge wedge) {
    HWY_DYNAMIC_DISPATCH(sweep_wedge)(sweep, wedge);
}

void fill_ghosts(const Grid& grid, float* plane, int y) {
    HWY_DYNAMIC_DISPATCH(fill_ghosts)(grid, plane, y);
}

Totals total_tile_row(const Problem& problem, const float* current, const float* past, int row, float level,
                      float gain) {
    return HWY_DYNAMIC_DISPATCH(total_tile_row)(problem, current, past, row, level, gain);
}

std::string_view simd_target() {
    return hwy::TargetName(HWY_DYNAMIC_DISPATCH(target)());
}

}  // namespace wavetank
#endif
