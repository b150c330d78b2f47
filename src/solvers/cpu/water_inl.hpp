// One step of a row of water, as sim/water/sea.hpp has it. Highway includes this once for each instruction set.
#if defined(WAVETANK_CPU_WATER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVETANK_CPU_WATER_INL
#undef WAVETANK_CPU_WATER_INL
#else
#define WAVETANK_CPU_WATER_INL
#endif

#include <hwy/highway.h>

#include "solvers/cpu/step_inl.hpp"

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

/// The differences across a cell's four faces, each from low to high.
struct Slopes {
    Vec west;
    Vec east;
    Vec south;
    Vec north;

    static HWY_INLINE Slopes at(const float* u, std::ptrdiff_t pitch) {
        const Vec here = load(u);
        return {hn::Sub(here, hn::LoadU(Floats(), u - 1)), hn::Sub(hn::LoadU(Floats(), u + 1), here),
                hn::Sub(here, load(u - pitch)), hn::Sub(load(u + pitch), here)};
    }
    [[nodiscard]] HWY_INLINE Slopes through(const std::array<Lanes, 4>& links, int lane) const {
        return through(&links[0][lane], &links[1][lane], &links[2][lane], &links[3][lane]);
    }
    [[nodiscard]] HWY_INLINE Slopes through(const LinkRow* links, int lane) const {
        if (links == nullptr) return *this;
        return through(&links->west[lane], &links->east[lane], &links->south[lane], &links->north[lane]);
    }
    [[nodiscard]] HWY_INLINE Slopes through(const float* w, const float* e, const float* s, const float* n) const {
        return {hn::Mul(west, load(w)), hn::Mul(east, load(e)), hn::Mul(south, load(s)), hn::Mul(north, load(n))};
    }
    [[nodiscard]] HWY_INLINE Vec divergence() const { return hn::Add(hn::Sub(east, west), hn::Sub(north, south)); }
};

/// The divergence through the filters of a span of one tile, whose state for this row and level is `pml`.
template <bool PmlX, bool PmlY>
HWY_INLINE Vec stretched_divergence(const Slopes& flux, const Span& span, PmlRow* pml, int lane, int in_tile) {
    Vec along_x = hn::Sub(flux.east, flux.west);
    Vec along_y = hn::Sub(flux.north, flux.south);
    if constexpr (PmlX) {
        const auto of_column = [&](const Lanes& values) HWY_ATTR { return load(&values[lane]); };
        along_x = stretched(flux.west, flux.east, *span.stretch_x, of_column, pml->x, lane);
    }
    if constexpr (PmlY) {
        const auto of_row = [&](const Lanes& values) HWY_ATTR { return splat(values[in_tile]); };
        along_y = stretched(flux.south, flux.north, *span.stretch_y, of_row, pml->y, lane);
    }
    return hn::Add(along_x, along_y);
}

/// What the surface pass needs besides a span.
struct SurfacePass {
    float* pressure;  ///< where the row's P₀ goes
    float* drag;
    float tension;
    float viscosity;       ///< Sea::drag
    float open_stiffness;  ///< of a cell with a mass of 1
};

HWY_INLINE Vec tension_of(const Span& span, const SurfacePass& pass, int lane, int in_tile) {
    if (span.links == nullptr) return splat(pass.tension);
    return hn::Mul(splat(pass.tension / pass.open_stiffness), load(&(*span.medium)[in_tile].stiffness[lane]));
}

template <bool PmlX, bool PmlY>
HWY_INLINE void pass_general(const Span& span, const WaterRow& row, const SurfacePass& pass, PmlRow* pml) {
    const LinkRow* links = span.links != nullptr ? &(*span.links)[row.in_tile] : nullptr;
    for (int x = span.x0; x < span.x1; x += lanes()) {
        const int lane = x % tile_side;
        const Slopes now = Slopes::at(row.u + x, row.pitch).through(links, lane);
        const Slopes past = Slopes::at(row.p + x, row.pitch).through(links, lane);
        const Vec curvature = stretched_divergence<PmlX, PmlY>(now, span, pml, lane, row.in_tile);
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

/// `pml` is the surface's state for this row, and each level's is `pml_stride` after the last.
template <bool PmlX, bool PmlY>
HWY_INLINE void step_bed(const Span& span, const WaterRow& row, PmlRow* pml, std::ptrdiff_t pml_stride) {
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
            PmlRow* memory = PmlX || PmlY ? pml + level * pml_stride : nullptr;
            force = hn::Add(force, stretched_divergence<PmlX, PmlY>(flux, span, memory, lane, row.in_tile));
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
    if (span.pml == nullptr) {
        act(std::false_type(), std::false_type());
    } else if (span.stretch_y == nullptr) {
        act(std::true_type(), std::false_type());
    } else if (span.stretch_x == nullptr) {
        act(std::false_type(), std::true_type());
    } else {
        act(std::true_type(), std::true_type());
    }
}

HWY_INLINE void pass_water_span(const Span& span, const WaterRow& row, const SurfacePass& pass,
                                std::ptrdiff_t pml_stride) {
    if (span.links == nullptr && span.pml == nullptr) return pass_open(span, row, pass);
    PmlRow* pml = span.pml == nullptr ? nullptr : span.pml + water_levels * pml_stride + row.in_tile;
    with_pml_axes(span, [&](auto x, auto y) HWY_ATTR { pass_general<x(), y()>(span, row, pass, pml); });
}

HWY_INLINE void step_water_span(const Span& span, const WaterRow& row, std::ptrdiff_t pml_stride) {
    const bool passed = row.drag != nullptr;
    if (span.kind == Span::Kind::calm) {
        passed ? step_flat<false, true>(span, row) : step_flat<false, false>(span, row);
    } else if (span.kind == Span::Kind::damped) {
        passed ? step_flat<true, true>(span, row) : step_flat<true, false>(span, row);
    } else {
        PmlRow* pml = span.pml == nullptr ? nullptr : span.pml + row.in_tile;
        with_pml_axes(span, [&](auto x, auto y) HWY_ATTR { step_bed<x(), y()>(span, row, pml, pml_stride); });
    }
}

}  // namespace wavetank::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
