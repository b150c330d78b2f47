// One step of one row. Highway includes this once for each instruction set.
#if defined(WAVETANK_CPU_STEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVETANK_CPU_STEP_INL
#undef WAVETANK_CPU_STEP_INL
#else
#define WAVETANK_CPU_STEP_INL
#endif

#include <hwy/highway.h>

#include "cpu/kernels.hpp"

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

/// Where nearly all the time goes.
template <bool Damped>
HWY_INLINE void step_uniform(const Span& span, const Row& row) {
    const Vec push = splat(span.push);
    const Vec loss = splat(span.loss);
    const float* HWY_RESTRICT u = row.u;
    const float* HWY_RESTRICT below = u - row.pitch;
    const float* HWY_RESTRICT above = u + row.pitch;
    float* HWY_RESTRICT p = row.p;
    const std::ptrdiff_t end = span.x1;
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3
    // Every unaligned load of this width would straddle two cache lines, so neighbours come from registers.
    const auto shifted = [](Vec low, Vec high, auto by) HWY_ATTR {
        const __m512i bits = _mm512_maskz_alignr_epi32(0xFFFF, _mm512_castps_si512(high.raw),
                                                       _mm512_castps_si512(low.raw), decltype(by)::value);
        return Vec{_mm512_castsi512_ps(bits)};
    };
    Vec behind = load(u + span.x0 - tile_side);
    Vec here = load(u + span.x0);
#pragma GCC unroll 2
    for (std::ptrdiff_t x = span.x0; x < end; x += tile_side) {
        const Vec ahead = load(u + x + tile_side);
        const Vec west = shifted(behind, here, std::integral_constant<int, tile_side - 1>());
        const Vec east = shifted(here, ahead, std::integral_constant<int, 1>());
        const Vec laplacian = plain_laplacian(here, west, east, load(below + x), load(above + x));
        store(advanced<Damped>(here, load(p + x), laplacian, push, loss), p + x);
        behind = here;
        here = ahead;
    }
#else
    for (std::ptrdiff_t x = span.x0; x < end; x += lanes()) {
        const Vec here = load(u + x);
        const Vec laplacian = plain_laplacian(here, hn::LoadU(Floats(), u + x - 1), hn::LoadU(Floats(), u + x + 1),
                                              load(below + x), load(above + x));
        store(advanced<Damped>(here, load(p + x), laplacian, push, loss), p + x);
    }
#endif
}

/// The second difference along one axis, through the absorbing layer's filters. `pick` reads a filter's coefficient.
template <class Pick>
HWY_INLINE Vec stretched(Vec low, Vec high, const Stretch& stretch, Pick pick, std::array<Lanes, 3>& memory, int lane) {
    const auto filtered = [&](Vec q, const Filter& filter, Lanes& psi) HWY_ATTR {
        const Vec old = load(&psi[lane]);
        const Vec m = hn::NegMulAdd(pick(filter.gain), q, hn::Mul(pick(filter.keep), old));
        store(hn::Sub(hn::Add(m, m), old), &psi[lane]);
        return hn::Mul(hn::Add(q, m), pick(filter.scale));
    };
    const Vec change = hn::Sub(filtered(high, stretch.high, memory[1]), filtered(low, stretch.low, memory[0]));
    return filtered(change, stretch.node, memory[2]);
}

/// Spans with coefficients for each cell, or in a layer.
template <Span::Kind Kind, bool LayerX, bool LayerY>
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
        if constexpr (Kind == Span::Kind::walls || LayerX || LayerY) {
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
            if constexpr (LayerX) {
                const auto of_column = [&](const Lanes& values) HWY_ATTR { return load(&values[lane]); };
                along_x = stretched(from_west, to_east, *span.stretch_x, of_column, span.memory[in_tile].x, lane);
            }
            if constexpr (LayerY) {
                const auto of_row = [&](const Lanes& values) HWY_ATTR { return splat(values[in_tile]); };
                MemoryRow& memory = span.memory[x - lane - span.x0 + in_tile];
                along_y = stretched(from_south, to_north, *span.stretch_y, of_row, memory.y, lane);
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

template <bool LayerX, bool LayerY>
HWY_INLINE void step_kind(const Span& span, const Row& row) {
    using enum Span::Kind;
    if (span.kind == walls) {
        step_general<walls, LayerX, LayerY>(span, row);
    } else if (span.kind == medium) {
        step_general<medium, LayerX, LayerY>(span, row);
    } else if (LayerX || LayerY) {
        step_general<damped, LayerX, LayerY>(span, row);
    } else if (span.kind == damped) {
        step_uniform<true>(span, row);
    } else {
        step_uniform<false>(span, row);
    }
}

HWY_INLINE void step_span(const Span& span, const Row& row) {
    if (span.memory == nullptr) {
        step_kind<false, false>(span, row);
    } else if (span.stretch_y == nullptr) {
        step_kind<true, false>(span, row);
    } else if (span.stretch_x == nullptr) {
        step_kind<false, true>(span, row);
    } else {
        step_kind<true, true>(span, row);
    }
}

HWY_INLINE void add_squares(const float* u, float* squares, int count) {
    for (int x = 0; x < count; x += lanes())
        store(hn::MulAdd(load(u + x), load(u + x), load(squares + x)), squares + x);
}

}  // namespace wavetank::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
