// One step of a few rows. Highway includes this once for each instruction set.
#if defined(WAVETANK_CPU_STEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVETANK_CPU_STEP_INL
#undef WAVETANK_CPU_STEP_INL
#else
#define WAVETANK_CPU_STEP_INL
#endif

#include <hwy/highway.h>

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

struct Row {
    const float* u;
    float* p;
    std::ptrdiff_t pitch;
    int in_tile;

    [[nodiscard]] Row above(int rows) const { return {u + rows * pitch, p + rows * pitch, pitch, in_tile + rows}; }
};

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

    HWY_INLINE void move_to(const float* at) { at_ = at; }
    [[nodiscard]] HWY_INLINE Vec here() const { return load(at_); }
    [[nodiscard]] HWY_INLINE Vec west() const { return hn::LoadU(Floats(), at_ - 1); }
    [[nodiscard]] HWY_INLINE Vec east() const { return hn::LoadU(Floats(), at_ + 1); }

private:
    const float* at_;
#endif
};

/// Where nearly all the time goes. Taking a pair of rows together saves a quarter of the loads.
template <bool Damped, bool Pair>
HWY_INLINE void step_uniform(const Span& span, const Row& row) {
    const Vec push = splat(span.push);
    const Vec loss = splat(span.loss);
    const std::ptrdiff_t pitch = row.pitch;
    const float* HWY_RESTRICT u = row.u + span.x0;
    float* HWY_RESTRICT p = row.p + span.x0;
    const std::ptrdiff_t count = span.x1 - span.x0;
    const auto next = [&](const Slider& at, Vec south, Vec north, Vec past) HWY_ATTR {
        return advanced<Damped>(at.here(), past, plain_laplacian(at.here(), at.west(), at.east(), south, north), push,
                                loss);
    };
    Slider lower(u);
    Slider upper(u + pitch);
#pragma GCC unroll 2
    for (std::ptrdiff_t x = 0; x < count; x += lanes()) {
        lower.move_to(u + x);
        upper.move_to(u + pitch + x);
        const Vec first = next(lower, load(u - pitch + x), upper.here(), load(p + x));
        if constexpr (Pair)
            store(next(upper, lower.here(), load(u + 2 * pitch + x), load(p + pitch + x)), p + pitch + x);
        store(first, p + x);
    }
}

/// The second difference along one axis, through the absorbing layer's filters. `pick` reads a filter's coefficient.
template <class Pick>
HWY_INLINE Vec stretched(Vec low, Vec high, const Stretch& stretch, Pick pick, std::array<Lanes, 3>& pml, int lane) {
    const auto filtered = [&](Vec q, const Filter& filter, Lanes& psi) HWY_ATTR {
        const Vec old = load(&psi[lane]);
        const Vec m = hn::NegMulAdd(pick(filter.gain), q, hn::Mul(pick(filter.keep), old));
        store(hn::Sub(hn::Add(m, m), old), &psi[lane]);
        return hn::Mul(hn::Add(q, m), pick(filter.scale));
    };
    const Vec change = hn::Sub(filtered(high, stretch.high, pml[1]), filtered(low, stretch.low, pml[0]));
    return filtered(change, stretch.node, pml[2]);
}

/// Spans with coefficients for each cell, or in the PML.
template <Span::Kind Kind, bool PmlX, bool PmlY>
HWY_INLINE void step_general(const Span& span, const Row& row) {
    const int in_tile = row.in_tile;
    for (int x = span.x0; x < span.x1; x += lanes()) {
        const int lane = x % tile_side;
        const float* u = row.u + x;
        const Vec here = load(u);
        const Vec west = hn::LoadU(Floats(), u - 1);
        const Vec east = hn::LoadU(Floats(), u + 1);
        const Vec south = load(u - row.pitch);
        const Vec north = load(u + row.pitch);

        Vec laplacian = plain_laplacian(here, west, east, south, north);
        if constexpr (Kind == Span::Kind::walls || PmlX || PmlY) {
            Vec from_west = hn::Sub(here, west);
            Vec to_east = hn::Sub(east, here);
            Vec from_south = hn::Sub(here, south);
            Vec to_north = hn::Sub(north, here);
            if constexpr (Kind == Span::Kind::walls) {
                const LinkRow& links = (*span.links)[in_tile];
                from_west = hn::Mul(from_west, load(&links.west[lane]));
                to_east = hn::Mul(to_east, load(&links.east[lane]));
                from_south = hn::Mul(from_south, load(&links.south[lane]));
                to_north = hn::Mul(to_north, load(&links.north[lane]));
            }
            Vec along_x = hn::Sub(to_east, from_west);
            Vec along_y = hn::Sub(to_north, from_south);
            if constexpr (PmlX) {
                const auto of_column = [&](const Lanes& values) HWY_ATTR { return load(&values[lane]); };
                along_x = stretched(from_west, to_east, *span.stretch_x, of_column, span.pml[in_tile].x, lane);
            }
            if constexpr (PmlY) {
                const auto of_row = [&](const Lanes& values) HWY_ATTR { return splat(values[in_tile]); };
                PmlRow& pml = span.pml[x - lane - span.x0 + in_tile];
                along_y = stretched(from_south, to_north, *span.stretch_y, of_row, pml.y, lane);
            }
            laplacian = hn::Add(along_x, along_y);
            if constexpr (Kind == Span::Kind::walls) {
                laplacian = hn::NegMulAdd(load(&(*span.links)[in_tile].pin[lane]), here, laplacian);
            }
        }

        Vec push = splat(span.push);
        Vec loss = splat(span.loss);
        if constexpr (Kind == Span::Kind::medium || Kind == Span::Kind::walls) {
            const MediumRow& medium = (*span.medium)[in_tile];
            loss = load(&medium.loss[lane]);
            const Vec stiffness = load(&medium.stiffness[lane]);
            push = hn::NegMulAdd(hn::Mul(splat(0.5F), loss), stiffness, stiffness);
        }
        store(advanced<true>(here, load(row.p + x), laplacian, push, loss), row.p + x);
    }
}

template <Span::Kind Kind, bool PmlX, bool PmlY>
HWY_INLINE void step_rows(const Span& span, Row row, int rows) {
    constexpr bool damped = Kind == Span::Kind::damped;
    if constexpr ((damped || Kind == Span::Kind::calm) && !PmlX && !PmlY) {
        for (; rows >= 2; rows -= 2, row = row.above(2)) step_uniform<damped, true>(span, row);
        if (rows == 1) step_uniform<damped, false>(span, row);
    } else {
        for (; rows > 0; --rows, row = row.above(1)) step_general<Kind, PmlX, PmlY>(span, row);
    }
}

template <bool PmlX, bool PmlY>
HWY_INLINE void step_kind(const Span& span, const Row& row, int rows) {
    using enum Span::Kind;
    if (span.kind == walls) {
        step_rows<walls, PmlX, PmlY>(span, row, rows);
    } else if (span.kind == medium) {
        step_rows<medium, PmlX, PmlY>(span, row, rows);
    } else if (span.kind == damped || PmlX || PmlY) {
        step_rows<damped, PmlX, PmlY>(span, row, rows);
    } else {
        step_rows<calm, false, false>(span, row, rows);
    }
}

/// `rows` rows from `row` upwards, all in one row of tiles.
HWY_INLINE void step_span(const Span& span, const Row& row, int rows) {
    if (span.pml == nullptr) {
        step_kind<false, false>(span, row, rows);
    } else if (span.stretch_y == nullptr) {
        step_kind<true, false>(span, row, rows);
    } else if (span.stretch_x == nullptr) {
        step_kind<false, true>(span, row, rows);
    } else {
        step_kind<true, true>(span, row, rows);
    }
}

HWY_INLINE void add_squares(const float* u, float* squares, int count) {
    for (int x = 0; x < count; x += lanes())
        store(hn::MulAdd(load(u + x), load(u + x), load(squares + x)), squares + x);
}

}  // namespace wavetank::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
