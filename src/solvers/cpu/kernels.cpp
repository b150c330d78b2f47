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
#include "solvers/cpu/totals_inl.hpp"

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
    static std::uint32_t cell_of(const Hold& hold) { return hold.cell; }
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
    Cursor<Hold> holds;
    Cursor<std::uint32_t> watched;
};

/// The rows y to y + rows, all in one row of tiles.
HWY_INLINE void take_step(const Sweep& sweep, const Grid& grid, Level& level, int y, int rows) {
    const std::uint32_t start = grid.index(0, y);
    const std::uint32_t end = grid.index(0, y + rows);
    const Row row{level.u + start, level.p + start, grid.pitch(), y % tile_side};
    level.watched.visit(start, end, [&](std::uint32_t cell, auto slot) { level.samples[slot] = level.u[cell]; });
    for (const Span& span : sweep.spans[y / tile_side]) step_span(span, row, rows);
    if (sweep.squares != nullptr) add_squares(row.u, sweep.squares + start, static_cast<int>(end - start));
    level.kicks.visit(start, end, [&](const Kick& kick, auto /*slot*/) { level.p[kick.cell] += kick.value; });
    level.holds.visit(start, end, [&](const Hold& hold, auto /*slot*/) {
        level.p[hold.cell] = hold.carry * level.u[hold.cell] + hold.value;
    });
    for (int n = 0; n < rows; ++n) mirror_row(grid, level.p, y + n);
}

void sweep_wedge(const Sweep& sweep, Wedge wedge) {
    constexpr int stride = 4;  // rows that take a step together
    const FlushDenormals flush;
    const Grid grid = sweep.grid;
    const int rows = grid.y.total();
    std::array<Level, deepest_sweep> levels;
    for (int t = 0; t < sweep.steps; ++t) {
        const int step = sweep.first_step + t;
        levels[t] = {t % 2 == 0 ? sweep.current : sweep.past,     t % 2 == 0 ? sweep.past : sweep.current,
                     sweep.samples + step * sweep.watched.size(), Cursor(sweep.drive->of_step(step)),
                     Cursor(sweep.drive->holds_of_step(step)),    Cursor(sweep.watched)};
    }
    const int end = wedge.high + (sweep.steps - 1) * (wedge.high_slope + 1);
    for (int front = wedge.low; front < end; front += stride) {
        for (int t = 0; t < sweep.steps; ++t) {
            const int from = std::max(front - t, wedge.low + t * wedge.low_slope);
            const int to = std::min(front - t + stride, wedge.high + t * wedge.high_slope);
            for (int next = from; next < to;) {
                const int y = next < 0 ? next + rows : next;  // the seam of a periodic grid wraps round
                const int count = std::min({to - next, tile_side - y % tile_side, rows - y});
                take_step(sweep, grid, levels[t], y, count);
                next += count;
            }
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

Totals total_tile_row(const Problem& problem, const float* current, const float* past, int row, float level,
                      float gain) {
    return HWY_DYNAMIC_DISPATCH(total_tile_row)(problem, current, past, row, level, gain);
}

std::string_view simd_target() {
    return hwy::TargetName(HWY_DYNAMIC_DISPATCH(target)());
}

}  // namespace wavetank
#endif
