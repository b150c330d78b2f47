// The order in which a sweep visits rows. Highway includes this once for each instruction set.
#if defined(WAVETANK_CPU_SWEEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVETANK_CPU_SWEEP_INL
#undef WAVETANK_CPU_SWEEP_INL
#else
#define WAVETANK_CPU_SWEEP_INL
#endif

#include <hwy/highway.h>

#include <algorithm>
#include <array>

#include "solvers/cpu/kernels.hpp"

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

/// Sets the ghost cells that mirror the rows from `first` up to `end`.
HWY_INLINE void mirror_rows(const Grid& grid, float* plane, int first, int end) {
    const auto sign = [](Ghost ghost) { return ghost == Ghost::negate ? -1.0F : 1.0F; };
    const int width = grid.x.total();
    const std::ptrdiff_t pitch = grid.pitch();
    const int from_low = grid.x.periodic() ? width - 1 : 0;
    const int from_high = width - 1 - from_low;
    const float low = sign(grid.x.low);
    const float high = sign(grid.x.high);
    float* const origin = plane + grid.index(0, 0);
    for (float* row = origin + first * pitch; row != origin + end * pitch; row += pitch) {
        row[-1] = low * row[from_low];
        row[width] = high * row[from_high];
    }
    const int rows = grid.y.total();
    const auto copy = [&](int from, int to, float factor) HWY_ATTR {
        const float* HWY_RESTRICT source = origin + from * pitch;
        float* HWY_RESTRICT target = origin + to * pitch;
        for (int x = 0; x < width; ++x) target[x] = factor * source[x];
    };
    if (first == 0) copy(0, grid.y.periodic() ? rows : -1, sign(grid.y.low));
    if (end == rows) copy(rows - 1, grid.y.periodic() ? -1 : rows, sign(grid.y.high));
}

/// One step of a sweep.
struct Step {
    const float* u = nullptr;
    float* p = nullptr;
    float* samples = nullptr;
    Cursor<Kick> kicks;
    Cursor<Hold> holds;
    Cursor<std::uint32_t> watched;
};

HWY_INLINE Step step_of(const Sweep& sweep, int t) {
    const int step = sweep.first_step + t;
    return {t % 2 == 0 ? sweep.current : sweep.past,     t % 2 == 0 ? sweep.past : sweep.current,
            sweep.samples + step * sweep.watched.size(), Cursor(sweep.drive->of_step(step)),
            Cursor(sweep.drive->holds_of_step(step)),    Cursor(sweep.watched)};
}

/// Calls `act(stage, y, count)` for up to `stride` rows at a time, all in one row of tiles, with each stage a row
/// behind the last.
template <class Act>
HWY_INLINE void walk_wedge(Wedge wedge, int stages, int rows, int stride, Act act) {
    const int end = wedge.high + (stages - 1) * (wedge.high_slope + 1);
    for (int front = wedge.low; front < end; front += stride) {
        for (int t = 0; t < stages; ++t) {
            const int from = std::max(front - t, wedge.low + t * wedge.low_slope);
            const int to = std::min(front - t + stride, wedge.high + t * wedge.high_slope);
            for (int next = from; next < to;) {
                const int y = next < 0 ? next + rows : next;  // the seam of a periodic grid wraps round
                const int count = std::min({to - next, tile_side - y % tile_side, rows - y});
                act(t, y, count);
                next += count;
            }
        }
    }
}

}  // namespace wavetank::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
