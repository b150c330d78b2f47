// The parts that every kernel is made of. Highway includes this once for each instruction set.
#if defined(WAVETANK_CPU_STENCIL_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVETANK_CPU_STENCIL_INL
#undef WAVETANK_CPU_STENCIL_INL
#else
#define WAVETANK_CPU_STENCIL_INL
#endif

#include <hwy/highway.h>

#include <array>

#include "solvers/cpu/kernels.hpp"

HWY_BEFORE_NAMESPACE();
namespace wavetank::HWY_NAMESPACE {

namespace hn = hwy::HWY_NAMESPACE;
using Floats = hn::CappedTag<float, tile_side>;
using Vec = hn::Vec<Floats>;

HWY_INLINE int lanes() {
    return static_cast<int>(hn::Lanes(Floats()));
}

HWY_INLINE Vec load(const float* from) {
    return hn::Load(Floats(), from);
}

HWY_INLINE Vec splat(float value) {
    return hn::Set(Floats(), value);
}

HWY_INLINE void store(Vec value, float* to) {
    hn::Store(value, Floats(), to);
}

/// Lu and d are formed before any constant multiplies them, so a level surface stays exactly level.
template <bool Damped>
HWY_INLINE Vec advanced(Vec u, Vec p, Vec laplacian, Vec push, Vec loss) {
    const Vec d = hn::Sub(u, p);
    return hn::Add(u, hn::MulAdd(push, laplacian, Damped ? hn::NegMulAdd(loss, d, d) : d));
}

HWY_INLINE Vec plain_laplacian(Vec u, Vec west, Vec east, Vec south, Vec north) {
    return hn::NegMulAdd(splat(4), u, hn::Add(hn::Add(west, east), hn::Add(south, north)));
}

/// A vector that moves along a row, with the cells on either side of it.
class Slider {
public:
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    // Every unaligned load of this width would straddle two cache lines, so neighbours come from registers.
    HWY_INLINE explicit Slider(const float* first) : here_(load(first - tile_side)), ahead_(load(first)) {}

    /// One that stands at `at`, whose value is known.
    static HWY_INLINE Slider around(const float* at, Vec here) {
        Slider result(at);
        result.behind_ = result.here_;
        result.here_ = here;
        result.ahead_ = load(at + tile_side);
        return result;
    }
    HWY_INLINE void move_to(const float* at) {
        behind_ = here_;
        here_ = ahead_;
        ahead_ = load(at + tile_side);
    }
    [[nodiscard]] HWY_INLINE Vec here() const { return here_; }
    [[nodiscard]] HWY_INLINE Vec west() const { return shifted<tile_side - 1>(behind_, here_); }
    [[nodiscard]] HWY_INLINE Vec east() const { return shifted<1>(here_, ahead_); }

private:
    template <int By>
    static HWY_INLINE Vec shifted(Vec low, Vec high) {
        return Vec{_mm512_castsi512_ps(
            _mm512_maskz_alignr_epi32(0xFFFF, _mm512_castps_si512(high.raw), _mm512_castps_si512(low.raw), By))};
    }

    Vec behind_ = splat(0);
    Vec here_;
    Vec ahead_;
#else
    HWY_INLINE explicit Slider(const float* first) : at_(first) {}

    static HWY_INLINE Slider around(const float* at, Vec /*here*/) { return Slider(at); }
    HWY_INLINE void move_to(const float* at) { at_ = at; }
    [[nodiscard]] HWY_INLINE Vec here() const { return load(at_); }
    [[nodiscard]] HWY_INLINE Vec west() const { return hn::LoadU(Floats(), at_ - 1); }
    [[nodiscard]] HWY_INLINE Vec east() const { return hn::LoadU(Floats(), at_ + 1); }

private:
    const float* at_;
#endif
};

/// The differences across a cell's four faces, each from low to high.
struct Slopes {
    Vec west;
    Vec east;
    Vec south;
    Vec north;

    static HWY_INLINE Slopes at(const float* u, std::ptrdiff_t pitch) {
        return between(u, load(u - pitch), load(u), load(u + pitch));
    }
    static HWY_INLINE Slopes between(const float* u, Vec below, Vec here, Vec above) {
        const Slider row = Slider::around(u, here);
        return {hn::Sub(here, row.west()), hn::Sub(row.east(), here), hn::Sub(here, below), hn::Sub(above, here)};
    }
    [[nodiscard]] HWY_INLINE Slopes through(const std::array<Lanes, 4>& links, int lane) const {
        return through(&links[0][lane], &links[1][lane], &links[2][lane], &links[3][lane]);
    }
    [[nodiscard]] HWY_INLINE Slopes through(const LinkRow* links, int lane) const {
        return links == nullptr ? *this : through(*links, lane);
    }
    [[nodiscard]] HWY_INLINE Slopes through(const LinkRow& links, int lane) const {
        return through(&links.west[lane], &links.east[lane], &links.south[lane], &links.north[lane]);
    }
    [[nodiscard]] HWY_INLINE Slopes through(const float* w, const float* e, const float* s, const float* n) const {
        return {hn::Mul(west, load(w)), hn::Mul(east, load(e)), hn::Mul(south, load(s)), hn::Mul(north, load(n))};
    }
    [[nodiscard]] HWY_INLINE Vec divergence() const { return hn::Add(hn::Sub(east, west), hn::Sub(north, south)); }
};

HWY_INLINE void add_squares(const float* u, float* squares, int count) {
    for (int x = 0; x < count; x += lanes())
        store(hn::MulAdd(load(u + x), load(u + x), load(squares + x)), squares + x);
}

}  // namespace wavetank::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
