#include "cpu/kernels.hpp"

#include <algorithm>
#include <array>

// Highway compiles this file once for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#include "cpu/flush_denormals.hpp"
#include "cpu/step_inl.hpp"
#include "cpu/totals_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wavetank::HWY_NAMESPACE {

/// Walks through cells in order, as the rows of one step go by.
template <class Item>
class Cursor {
public:
    Cursor() = default;
    explicit Cursor(std::span<const Item> items) : begin_(items.data()), end_(begin_ + items.size()) {}

    template <class Visit>
    HWY_INLINE void visit(std::uint32_t row_start, std::uint32_t row_end, Visit act) {
        if (begin_ == end_) return;
        if (row_start != expected_) {
            next_ = std::lower_bound(begin_, end_, row_start, [](const Item& a, auto b) { return cell_of(a) < b; });
        }
        const Item* next = next_;
        for (; next != end_ && cell_of(*next) < row_end; ++next) act(*next, next - begin_);
        next_ = next;
        expected_ = row_end;
    }

private:
    static std::uint32_t cell_of(const Kick& kick) { return kick.cell; }
    static std::uint32_t cell_of(std::uint32_t cell) { return cell; }

    const Item* begin_ = nullptr;
    const Item* end_ = nullptr;
    const Item* next_ = nullptr;
    std::uint32_t expected_ = 0;
};

HWY_INLINE void mirror_row(const Grid& grid, float* plane, int y) {
    const int width = grid.x.total();
    const int last = grid.y.total() - 1;
    float* row = plane + grid.index(0, y);
    const auto image = [](Ghost ghost, float near, float far) {
        if (ghost == Ghost::wrap) return far;
        return ghost == Ghost::mirror ? near : -near;
    };
    row[-1] = image(grid.x.low, row[0], row[width - 1]);
    row[width] = image(grid.x.high, row[width - 1], row[0]);
    if (y != 0 && y != last) return;
    const Ghost ghost = y == 0 ? grid.y.low : grid.y.high;
    float* beyond = plane + grid.index(0, (y == 0) != (ghost == Ghost::wrap) ? -1 : last + 1);
    const float sign = ghost == Ghost::negate ? -1 : 1;
    for (int x = 0; x < width; ++x) beyond[x] = sign * row[x];
}

void fill_ghosts(const Grid& grid, float* plane, int y) {
    mirror_row(grid, plane, y);
}

/// One step of a sweep.
struct Level {
    const float* u = nullptr;
    float* p = nullptr;
    float* samples = nullptr;
    Cursor<Kick> kicks;
    Cursor<std::uint32_t> watched;
};

HWY_INLINE void take_step(const Sweep& sweep, const Grid& grid, Level& level, int y) {
    const std::uint32_t start = grid.index(0, y);
    const std::uint32_t end = start + grid.pitch();
    const Row row{level.u + start, level.p + start, grid.pitch(), y % tile_side};
    level.watched.visit(start, end, [&](std::uint32_t cell, auto slot) { level.samples[slot] = level.u[cell]; });
    if (sweep.squares != nullptr) add_squares(row.u, sweep.squares + start, grid.x.tiles() * tile_side);
    for (const Span& span : sweep.spans[y / tile_side]) step_span(span, row);
    level.kicks.visit(start, end, [&](const Kick& kick, auto /*slot*/) { level.p[kick.cell] += kick.value; });
    mirror_row(grid, level.p, y);
}

void sweep_wedge(const Sweep& sweep, Wedge wedge) {
    const FlushDenormals flush;
    const Grid grid = sweep.grid;
    const int rows = grid.y.total();
    std::array<Level, deepest_sweep> levels;
    for (int t = 0; t < sweep.steps; ++t) {
        const int step = sweep.first_step + t;
        levels[t] = {t % 2 == 0 ? sweep.current : sweep.past, t % 2 == 0 ? sweep.past : sweep.current,
                     sweep.samples + step * sweep.watched.size(), Cursor(sweep.drive->of_step(step)),
                     Cursor(sweep.watched)};
    }
    const int end = wedge.high + (sweep.steps - 1) * (wedge.high_slope + 1);
    for (int front = wedge.low; front < end; front += sweep.stride) {
        for (int t = 0; t < sweep.steps; ++t) {
            const int from = std::max(front - t, wedge.low + t * wedge.low_slope);
            const int to = std::min(front - t + sweep.stride, wedge.high + t * wedge.high_slope);
            for (int y = from; y < to; ++y) take_step(sweep, grid, levels[t], y < 0 ? y + rows : y);
        }
    }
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

Totals total_tile_row(const Problem& problem, const float* current, const float* past, int row, float level) {
    return HWY_DYNAMIC_DISPATCH(total_tile_row)(problem, current, past, row, level);
}

std::string_view simd_target() {
    return hwy::TargetName(HWY_DYNAMIC_DISPATCH(target)());
}

}  // namespace wavetank
#endif
