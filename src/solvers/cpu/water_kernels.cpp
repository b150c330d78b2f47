#include <algorithm>
#include <array>

#include "solvers/cpu/kernels.hpp"

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solvers/cpu/water_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "solvers/cpu/flush_denormals.hpp"
#include "solvers/cpu/sweep_inl.hpp"
#include "solvers/cpu/totals_inl.hpp"
#include "solvers/cpu/water_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wavetank::HWY_NAMESPACE {

constexpr int rows_together = 4;
constexpr int widest_piece = 512;

class WaterSweep {
public:
    WaterSweep(const Sweep& sweep, const Problem& problem)
        : sweep_(sweep),
          grid_(sweep.grid),
          stride_(static_cast<std::ptrdiff_t>(grid_.level_stride())),
          pass_{sweep.scratch, sweep.scratch + stride_, problem.sea->tension, problem.sea->drag,
                static_cast<float>(problem.courant * problem.courant)} {}

    HWY_INLINE void pass_surface(const Step& step, int stage, int first, int count) const {
        for_each_piece(first, count, [&](const Span& piece, int y) HWY_ATTR {
            SurfacePass pass = pass_;
            pass.pressure += grid_.index(0, y);
            pass.drag += grid_.index(0, y);
            pass_water_span(piece, row_of(step, stage, y), pass);
        });
        mirror_rows(grid_, pass_.pressure, first, first + count);
    }

    /// `lower_kicks` goes through the same list as the step's, a level further on.
    HWY_INLINE void take_step(Step& step, Cursor<Kick>& lower_kicks, int stage, int first, int count) const {
        const std::uint32_t start = grid_.index(0, first);
        const std::uint32_t end = grid_.index(0, first + count);
        step.watched.visit(start, end, [&](std::uint32_t cell, auto slot) { step.samples[slot] = step.u[cell]; });
        for_each_piece(first, count,
                       [&](const Span& piece, int y) HWY_ATTR { step_water_span(piece, row_of(step, stage, y)); });
        if (sweep_.squares != nullptr)
            add_squares(step.u + start, sweep_.squares + start, static_cast<int>(end - start));
        const auto kick = [&](const Kick& one, auto /*slot*/) { step.p[one.cell] += one.value; };
        step.kicks.visit(start, end, kick);
        lower_kicks.visit(grid_.index(0, first, 1), grid_.index(0, first + count, 1), kick);
        for (int level = 0; level < water_levels; ++level)
            mirror_rows(grid_, step.p + level * stride_, first, first + count);
    }

private:
    /// Goes up the rows a short piece of a span at a time, so that each row is still in the first-level cache when the
    /// next one needs it.
    template <class Act>
    HWY_INLINE void for_each_piece(int first, int count, Act act) const {
        for (const Span& span : sweep_.spans[first / tile_side]) {
            Span piece = span;
            for (; piece.x0 < span.x1; piece.x0 = piece.x1) {
                piece.x1 = std::min(piece.x0 + widest_piece, span.x1);
                for (int y = first; y < first + count; ++y) act(piece, y);
            }
        }
    }

    [[nodiscard]] HWY_INLINE WaterRow row_of(const Step& step, int stage, int y) const {
        const std::uint32_t start = grid_.index(0, y);
        const bool passed = sweep_.passes > 1;
        return {step.u + start,
                step.p + start,
                (passed ? pass_.pressure : step.u) + start,
                passed ? pass_.drag + start : nullptr,
                grid_.pitch(),
                stride_,
                y % tile_side,
                plane_of(stage) + grid_.index(0, std::min(y + stage + rows_together + 1, grid_.y.total()))};
    }

    /// Each stage fetches one plane for the sweep's front.
    [[nodiscard]] HWY_INLINE const float* plane_of(int stage) const {
        const int pair = stage / 2 % (water_levels + sweep_.passes - 1);
        if (pair == water_levels) return sweep_.scratch + stage % 2 * stride_;
        return (stage % 2 == 0 ? sweep_.current : sweep_.past) + pair * stride_;
    }

    const Sweep& sweep_;
    Grid grid_;
    std::ptrdiff_t stride_;
    SurfacePass pass_;
};

void sweep_water_wedge(const Sweep& sweep, const Problem& problem, Wedge wedge) {
    const FlushDenormals flush;
    const WaterSweep water(sweep, problem);
    std::array<Step, deepest_sweep> steps;
    std::array<Cursor<Kick>, deepest_sweep> lower_kicks;
    for (int t = 0; t < sweep.steps; ++t) {
        steps[t] = step_of(sweep, t);
        lower_kicks[t] = steps[t].kicks;
    }
    walk_wedge(wedge, sweep.stages(), sweep.grid.y.total(), rows_together,
               [&](int stage, int first, int count) HWY_ATTR {
                   const int t = stage / sweep.passes;
                   if (stage % sweep.passes + 1 < sweep.passes) {
                       water.pass_surface(steps[t], stage, first, count);
                   } else {
                       water.take_step(steps[t], lower_kicks[t], stage, first, count);
                   }
               });
}

void find_surface_pressure(const Problem& problem, std::span<const Span> spans, const float* surface, float* pressure,
                           int y) {
    const FlushDenormals flush;
    const Grid& grid = problem.grid;
    const SurfacePass pass{.tension = problem.sea->tension,
                           .open_stiffness = static_cast<float>(problem.courant * problem.courant)};
    for (const Span& span : spans) {
        const LinkRow* links = links_of(span, y % tile_side);
        for (int x = span.x0; x < span.x1; x += lanes()) {
            const float* u = surface + grid.index(x, y);
            const Vec curvature = Slopes::at(u, grid.pitch()).through(links, x % tile_side).divergence();
            store(hn::NegMulAdd(tension_of(span, pass, x % tile_side, y % tile_side), curvature, load(u)),
                  pressure + grid.index(x, y));
        }
    }
    mirror_rows(grid, pressure, y, y + 1);
}

/// Twice the energy of the levels of some cells. The wave is multiplied by `gain` first.
HWY_INLINE Vec water_energy(const BedRow& bed, int lane, const WaterPlanes& planes, std::ptrdiff_t at, const Grid& grid,
                            Vec gain) {
    const auto stride = static_cast<std::ptrdiff_t>(grid.level_stride());
    const auto gap = [&](const float* high, const float* low)
                         HWY_ATTR { return hn::Mul(gain, hn::Sub(load(high), load(low))); };
    Vec twice = splat(0);
    for (int level = 0; level < water_levels; ++level) {
        const float* u = planes.current + level * stride + at;
        const float* p = planes.past + level * stride + at;
        const float* now = level == 0 ? planes.current_pressure + at : u;
        const float* past = level == 0 ? planes.past_pressure + at : p;
        const Vec mass =
            hn::Div(hn::NegMulAdd(splat(0.5F), load(&bed.loss[level][lane]), splat(1)), load(&bed.push[level][lane]));
        twice = hn::MulAdd(hn::Mul(mass, gap(u, p)), gap(now, past), twice);
        const Slopes a = Slopes::at(now, grid.pitch()).through(bed.links[level], lane);
        const Slopes b = Slopes::at(past, grid.pitch());
        for (const auto& [flux, slope] : {std::pair(a.west, b.west), std::pair(a.east, b.east),
                                          std::pair(a.south, b.south), std::pair(a.north, b.north)})
            twice = hn::MulAdd(hn::Mul(hn::Mul(gain, flux), splat(0.5F)), hn::Mul(gain, slope),
                               twice);  // a link has two cells
        if (level + 1 < water_levels)
            twice = hn::MulAdd(hn::Mul(load(&bed.coupling[level][lane]), gap(u + stride, now)), gap(p + stride, past),
                               twice);
    }
    return twice;
}

Totals total_water_row(const Problem& problem, const WaterPlanes& planes, int row, float level, float gain) {
    const auto energy = [&](const Tile& /*tile*/, int i, int j) HWY_ATTR {
        return water_energy(*problem.sea->row(i, j), i % tile_side, planes, problem.grid.index(i, j), problem.grid,
                            splat(gain));
    };
    Totals totals = total_tiles(problem, planes.current, row, level, gain, energy);
    totals.energy *= problem.sea->energy_scale;
    return totals;
}

}  // namespace wavetank::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace wavetank {

HWY_EXPORT(sweep_water_wedge);
HWY_EXPORT(find_surface_pressure);
HWY_EXPORT(total_water_row);

void sweep_water_wedge(const Sweep& sweep, const Problem& problem, Wedge wedge) {
    HWY_DYNAMIC_DISPATCH(sweep_water_wedge)(sweep, problem, wedge);
}

void find_surface_pressure(const Problem& problem, std::span<const Span> spans, const float* surface, float* pressure,
                           int y) {
    HWY_DYNAMIC_DISPATCH(find_surface_pressure)(problem, spans, surface, pressure, y);
}

Totals total_water_row(const Problem& problem, const WaterPlanes& planes, int row, float level, float gain) {
    return HWY_DYNAMIC_DISPATCH(total_water_row)(problem, planes, row, level, gain);
}

}  // namespace wavetank
#endif
