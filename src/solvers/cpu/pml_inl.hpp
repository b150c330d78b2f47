// The filters of the absorbing layers. Highway includes this once for each instruction set.
#if defined(WAVETANK_CPU_PML_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVETANK_CPU_PML_INL
#undef WAVETANK_CPU_PML_INL
#else
#define WAVETANK_CPU_PML_INL
#endif

#include <hwy/highway.h>

#include <type_traits>

#include "solvers/cpu/stencil_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wavetank::HWY_NAMESPACE {

/// The coefficients of the absorbing layer's three filters along one axis, for some cells.
class Filters {
public:
    /// Along x they differ from lane to lane, and along y from row to row.
    static HWY_INLINE Filters of_columns(const Recurrences& stretch, int lane) {
        return {stretch, [lane](const Lanes& values) HWY_ATTR { return load(&values[lane]); }};
    }
    static HWY_INLINE Filters of_row(const Recurrences& stretch, int row) {
        return {stretch, [row](const Lanes& values) HWY_ATTR { return splat(values[row]); }};
    }

    /// Adds the second difference along the axis to `sum`, from the differences across the low and high faces.
    HWY_INLINE Vec add_stretched(Vec sum, Vec low, Vec high, Psi& pml, int lane) const {
        const Vec low_psi = low_.remember(low, &pml[0][lane]);
        const Vec high_psi = high_.remember(high, &pml[1][lane]);
        Vec change = hn::NegMulAdd(low_.delayed, low_psi, hn::Mul(high_.delayed, high_psi));
        change = hn::NegMulAdd(low_.direct, low, hn::MulAdd(high_.direct, high, change));
        return hn::MulAdd(node_.direct, change, hn::MulAdd(node_.delayed, node_.remember(change, &pml[2][lane]), sum));
    }

private:
    struct One {
        Vec direct;
        Vec delayed;
        Vec decay;
        Vec feed;

        /// Advances ψ, and returns what it was.
        HWY_INLINE Vec remember(Vec q, float* psi) const {
            const Vec old = load(psi);
            store(hn::MulAdd(decay, old, hn::Mul(feed, q)), psi);
            return old;
        }
    };

    template <class Pick>
    static HWY_INLINE One picked(const Recurrence& from, Pick pick) {
        return {pick(from.direct), pick(from.delayed), pick(from.decay), pick(from.feed)};
    }
    template <class Pick>
    HWY_INLINE Filters(const Recurrences& stretch, Pick pick)
        : low_(picked(stretch[0], pick)), high_(picked(stretch[1], pick)), node_(picked(stretch[2], pick)) {}

    One low_;
    One high_;
    One node_;
};

/// The divergence through the filters of those axes that lie in a layer. The others' are not read.
template <bool PmlX, bool PmlY>
class Divergence {
public:
    HWY_INLINE Divergence(const Span& span, int lane)
        : stretch_y_(span.stretch_y), psi_x_(span.psi_x), psi_y_(span.psi_y), lane_(lane), x_(along_x(span, lane)) {}

    /// `entry` counts from the span's first in this row of the tile: see PmlMemory::Rows.
    HWY_INLINE Vec operator()(const Slopes& flux, int row, int entry) const {
        Vec sum = splat(0);
        if constexpr (!PmlX && !PmlY) sum = flux.divergence();
        if constexpr (PmlX && !PmlY) sum = hn::Sub(flux.north, flux.south);
        if constexpr (PmlY && !PmlX) sum = hn::Sub(flux.east, flux.west);
        if constexpr (PmlX) sum = x_.add_stretched(sum, flux.west, flux.east, psi_x_.at(row, entry), lane_);
        if constexpr (PmlY)
            sum = Filters::of_row(*stretch_y_, row)
                      .add_stretched(sum, flux.south, flux.north, psi_y_.at(row, entry), lane_);
        return sum;
    }

private:
    static HWY_INLINE auto along_x(const Span& span, int lane) {
        if constexpr (PmlX) {
            return Filters::of_columns(*span.stretch_x, lane);
        } else {
            return false;
        }
    }

    const Recurrences* stretch_y_;
    PmlMemory::Rows psi_x_;
    PmlMemory::Rows psi_y_;
    int lane_;
    std::conditional_t<PmlX, Filters, bool> x_;
};

}  // namespace wavetank::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
