// One step of a row of water, as sim/water/sea.hpp has it. Highway includes this once for each instruction set.
#if defined(WAVETANK_CPU_WATER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVETANK_CPU_WATER_INL
#undef WAVETANK_CPU_WATER_INL
#else
#define WAVETANK_CPU_WATER_INL
#endif

#include <hwy/highway.h>

#include "solvers/cpu/pml_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wavetank::HWY_NAMESPACE {

/// The start of one row in each array. Without a surface pass, `pressure` is `u`, and `drag` is null.
struct WaterRow {
    const float* u;
    float* p;
    const float* pressure;
    const float* drag;
    std::ptrdiff_t pitch;
    std::ptrdiff_t stride;  ///< from one level to the next
    int in_tile;
    const float* coming;  ///< a row that the sweep is about to reach, to be fetched from memory meanwhile
};

/// What the surface pass needs besides a span.
struct SurfacePass {
    float* pressure;  ///< where the row's P₀ goes
    float* drag;
    float tension;
    float viscosity;       ///< Sea::drag
    float open_stiffness;  ///< of a cell with a mass of 1
};

HWY_INLINE const LinkRow* links_of(const Span& span, int in_tile) {
    return span.tiles->links ? &(*span.tiles->links)[in_tile] : nullptr;
}

HWY_INLINE Vec tension_of(const Span& span, const SurfacePass& pass, int lane, int in_tile) {
    if (!span.tiles->links) return splat(pass.tension);
    return hn::Mul(splat(pass.tension / pass.open_stiffness), load(&(*span.tiles->medium)[in_tile].stiffness[lane]));
}

template <bool PmlX, bool PmlY>
HWY_INLINE void pass_general(const Span& span, const WaterRow& row, const SurfacePass& pass) {
    const LinkRow* links = links_of(span, row.in_tile);
    for (int x = span.x0; x < span.x1; x += lanes()) {
        const int lane = x % tile_side;
        const Slopes now = Slopes::at(row.u + x, row.pitch).through(links, lane);
        const Slopes past = Slopes::at(row.p + x, row.pitch).through(links, lane);
        const Vec curvature = Divergence<PmlX, PmlY>(span, lane)(now, row.in_tile, water_levels);
        store(hn::NegMulAdd(tension_of(span, pass, lane, row.in_tile), curvature, load(row.u + x)), pass.pressure + x);
        store(hn::Mul(splat(pass.viscosity), hn::Sub(now.divergence(), past.divergence())), pass.drag + x);
    }
}

HWY_INLINE Vec laplacian_at(const Slider& at, const float* u, std::ptrdiff_t pitch) {
    return plain_laplacian(at.here(), at.west(), at.east(), load(u - pitch), load(u + pitch));
}

HWY_INLINE void pass_open(const Span& span, const WaterRow& row, const SurfacePass& pass) {
    const Vec tension = splat(pass.tension);
    const Vec viscosity = splat(pass.viscosity);
    const float* HWY_RESTRICT u = row.u;
    const float* HWY_RESTRICT p = row.p;
    float* HWY_RESTRICT pressure = pass.pressure;
    float* HWY_RESTRICT drag = pass.drag;
    const std::ptrdiff_t pitch = row.pitch;
    const float* coming = row.coming;
    Slider now(u + span.x0);
    Slider past(p + span.x0);
    for (std::ptrdiff_t x = span.x0, end = span.x1; x < end; x += lanes()) {
        now.move_to(u + x);
        past.move_to(p + x);
        __builtin_prefetch(coming + x, 0, 2);
        const Vec curvature = laplacian_at(now, u + x, pitch);
        store(hn::NegMulAdd(tension, curvature, now.here()), pressure + x);
        store(hn::Mul(viscosity, hn::Sub(curvature, laplacian_at(past, p + x, pitch))), drag + x);
    }
}

/// Open water of one depth, where nearly all the time goes.
template <bool Damped, bool Passed>
HWY_INLINE void step_flat(const Span& span, const WaterRow& row) {
    const BedRow& bed = *span.bed;
    const auto times_push = [&](int level, const Lanes& bond) HWY_ATTR { return splat(bed.push[level][0] * bond[0]); };
    const std::array along{times_push(0, bed.links[0][0]), times_push(1, bed.links[1][0]),
                           times_push(2, bed.links[2][0]), times_push(3, bed.links[3][0])};
    const std::array down{times_push(0, bed.coupling[0]), times_push(1, bed.coupling[1]),
                          times_push(2, bed.coupling[2])};
    const std::array up{times_push(1, bed.coupling[0]), times_push(2, bed.coupling[1]), times_push(3, bed.coupling[2])};
    const Vec surface_push = splat(bed.push[0][0]);
    const Vec loss = splat(bed.loss[0][0]);
    const std::ptrdiff_t pitch = row.pitch;
    const std::ptrdiff_t stride = row.stride;
    const float* HWY_RESTRICT u = row.u;
    const float* HWY_RESTRICT drag = row.drag;
    const float* coming = row.coming;
    float* HWY_RESTRICT p = row.p;
    const std::array<const float*, water_levels> pressure{Passed ? row.pressure : u, u + stride, u + 2 * stride,
                                                          u + 3 * stride};
    std::array at{Slider(pressure[0] + span.x0), Slider(pressure[1] + span.x0), Slider(pressure[2] + span.x0),
                  Slider(pressure[3] + span.x0)};
    for (std::ptrdiff_t x = span.x0, end = span.x1; x < end; x += lanes()) {
#pragma GCC unroll 4
        for (int level = 0; level < water_levels; ++level) at[level].move_to(pressure[level] + x);
        __builtin_prefetch(coming + x, 0, 2);
        Vec gap = splat(0);
#pragma GCC unroll 4
        for (int level = 0; level < water_levels; ++level) {
            float* past = p + level * stride + x;
            const Vec here = Passed && level == 0 ? load(u + x) : at[level].here();
            Vec change = hn::Sub(here, load(past));
            if constexpr (Damped) change = hn::NegMulAdd(loss, change, change);
            if (Passed && level == 0) change = hn::MulAdd(surface_push, load(drag + x), change);
            if (level > 0) change = hn::NegMulAdd(up[level - 1], gap, change);
            if (level + 1 < water_levels) {
                gap = hn::Sub(at[level + 1].here(), at[level].here());
                change = hn::MulAdd(down[level], gap, change);
            }
            store(hn::Add(here, hn::MulAdd(along[level], laplacian_at(at[level], pressure[level] + x, pitch), change)),
                  past);
        }
    }
}

template <bool PmlX, bool PmlY>
HWY_INLINE void step_bed(const Span& span, const WaterRow& row) {
    const BedRow& bed = span.bed[row.in_tile];
    for (int x = span.x0; x < span.x1; x += lanes()) {
        const int lane = x % tile_side;
        // What the level above adds to the force, or on the surface the viscosity.
        Vec force = row.drag != nullptr ? load(row.drag + x) : splat(0);
#pragma GCC unroll 4
        for (int level = 0; level < water_levels; ++level) {
            const float* u = row.u + level * row.stride + x;
            const float* pressure = level == 0 ? row.pressure + x : u;
            const Slopes flux = Slopes::at(pressure, row.pitch).through(bed.links[level], lane);
            force = hn::Add(force, Divergence<PmlX, PmlY>(span, lane)(flux, row.in_tile, level));
            Vec lift = splat(0);
            if (level + 1 < water_levels)
                lift = hn::Mul(load(&bed.coupling[level][lane]), hn::Sub(load(u + row.stride), load(pressure)));
            float* past = row.p + level * row.stride + x;
            store(advanced<true>(load(u), load(past), hn::Add(force, lift), load(&bed.push[level][lane]),
                                 load(&bed.loss[level][lane])),
                  past);
            force = hn::Neg(lift);
        }
    }
}

/// Calls `act` with whether the span lies in a PML along x and along y, as constants.
template <class Act>
HWY_INLINE void with_pml_axes(const Span& span, Act act) {
    if (!span.in_layer()) {
        act(std::false_type(), std::false_type());
    } else if (span.stretch_y == nullptr) {
        act(std::true_type(), std::false_type());
    } else if (span.stretch_x == nullptr) {
        act(std::false_type(), std::true_type());
    } else {
        act(std::true_type(), std::true_type());
    }
}

HWY_INLINE void pass_water_span(const Span& span, const WaterRow& row, const SurfacePass& pass) {
    if (!span.tiles->links && !span.in_layer()) return pass_open(span, row, pass);
    with_pml_axes(span, [&](auto x, auto y) HWY_ATTR { pass_general<x(), y()>(span, row, pass); });
}

HWY_INLINE void step_water_span(const Span& span, const WaterRow& row) {
    const bool passed = row.drag != nullptr;
    if (span.kind == Span::Kind::calm) {
        passed ? step_flat<false, true>(span, row) : step_flat<false, false>(span, row);
    } else if (span.kind == Span::Kind::damped) {
        passed ? step_flat<true, true>(span, row) : step_flat<true, false>(span, row);
    } else {
        with_pml_axes(span, [&](auto x, auto y) HWY_ATTR { step_bed<x(), y()>(span, row); });
    }
}

}  // namespace wavetank::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
