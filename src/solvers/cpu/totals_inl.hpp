// Energy and moments. Highway includes this once for each instruction set.
#if defined(WAVETANK_CPU_TOTALS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVETANK_CPU_TOTALS_INL
#undef WAVETANK_CPU_TOTALS_INL
#else
#define WAVETANK_CPU_TOTALS_INL
#endif

#include <hwy/highway.h>

#include "solvers/cpu/flush_denormals.hpp"
#include "solvers/cpu/stencil_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wavetank::HWY_NAMESPACE {

/// Twice the potential energy of the cells at `u` and `p`. Each link is shared with a neighbour.
HWY_INLINE Vec potential(const float* u, const float* p, std::ptrdiff_t pitch, const LinkRow* links, int lane,
                         Vec gain) {
    const auto strain = [&](std::ptrdiff_t offset, Lanes LinkRow::*link) HWY_ATTR {
        const Vec product = hn::Mul(hn::Mul(gain, hn::Sub(hn::LoadU(Floats(), u + offset), load(u))),
                                    hn::Mul(gain, hn::Sub(hn::LoadU(Floats(), p + offset), load(p))));
        return links != nullptr ? hn::Mul(product, load(&(links->*link)[lane])) : product;
    };
    const Vec shared =
        hn::Mul(splat(0.5F), hn::Add(hn::Add(strain(-1, &LinkRow::west), strain(1, &LinkRow::east)),
                                     hn::Add(strain(-pitch, &LinkRow::south), strain(pitch, &LinkRow::north))));
    if (links == nullptr) return shared;
    return hn::MulAdd(load(&links->pin[lane]), hn::Mul(hn::Mul(gain, load(u)), hn::Mul(gain, load(p))), shared);
}

HWY_INLINE Vec stiffness_of(const Tile& tile, int i, int j) {
    return tile.medium ? load(&(*tile.medium)[j % tile_side].stiffness[i % tile_side]) : splat(tile.stiffness);
}

/// Sums are float32 within a tile, and double across tiles.
template <class Energy>
HWY_INLINE Totals total_tile(const Grid& grid, const Tile& tile, Rect rect, const float* current, float level,
                             float gain, Energy twice_energy) {
    Vec energy = splat(0);
    Vec peak = energy;
    Vec cells = energy;
    Vec sum = energy;
    Vec squares = energy;
    Vec fourths = energy;
    for (int y = rect.y0; y < rect.y1; ++y) {
        for (int lane = 0; lane < rect.width(); lane += lanes()) {
            const float* u = current + grid.index(rect.x0 + lane, y);
            const auto counts = hn::And(hn::FirstN(Floats(), rect.width() - lane),
                                        hn::Gt(stiffness_of(tile, rect.x0 + lane, y), splat(0)));
            const Vec twice = twice_energy(tile, rect.x0 + lane, y);
            const Vec value = hn::IfThenElseZero(counts, hn::Mul(splat(gain), load(u)));
            const Vec offset = hn::IfThenElseZero(counts, hn::Sub(value, splat(level)));
            const Vec square = hn::Mul(offset, offset);
            energy = hn::Add(energy, hn::IfThenElseZero(counts, twice));
            peak = hn::Max(peak, hn::Abs(value));
            cells = hn::Add(cells, hn::IfThenElseZero(counts, splat(1)));
            sum = hn::Add(sum, value);
            squares = hn::Add(squares, square);
            fourths = hn::MulAdd(square, square, fourths);
        }
    }
    const auto total = [](Vec values) HWY_ATTR { return hn::GetLane(hn::SumOfLanes(Floats(), values)); };
    return {total(energy) / 2.0, hn::GetLane(hn::MaxOfLanes(Floats(), peak)), total(cells), total(sum), total(squares),
            total(fourths)};
}

/// `twice_energy(tile, i, j)` gives that of a vector of cells.
template <class Energy>
HWY_INLINE Totals total_tiles(const Problem& problem, const float* current, int row, float level, float gain,
                              Energy twice_energy) {
    const FlushDenormals flush;
    const Grid& grid = problem.grid;
    Totals totals;
    for (int column = 0; column < grid.x.tiles(); ++column) {
        // The PML is one tile deep, so the tank's part of a tile starts at the tile's own corner.
        const Rect rect = grid.tile(column, row).clipped(grid.tank());
        const Tile& tile = problem.tile(column, row);
        if (!rect.empty() && !tile.solid())
            totals.add(total_tile(grid, tile, rect, current, level, gain, twice_energy));
    }
    return totals;
}

}  // namespace wavetank::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
