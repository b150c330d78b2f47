// One step of a few rows of a membrane. Highway includes this once for each instruction set.
#if defined(WAVETANK_CPU_STEP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef WAVETANK_CPU_STEP_INL
#undef WAVETANK_CPU_STEP_INL
#else
#define WAVETANK_CPU_STEP_INL
#endif

#include <hwy/highway.h>

#include <array>
#include <span>
#include <utility>

#include "solvers/cpu/pml_inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace wavetank::HWY_NAMESPACE {

struct Row {
    const float* u;
    float* p;
    std::ptrdiff_t pitch;
    int in_tile;

    [[nodiscard]] Row above(int rows) const { return {u + rows * pitch, p + rows * pitch, pitch, in_tile + rows}; }
};

/// The coefficients of some cells.
template <Span::Kind Kind>
struct Response {
    Vec push;
    Vec loss;

    /// Those of a row of a tile, where they differ from cell to cell.
    [[nodiscard]] HWY_INLINE Response in(const Medium* medium, int row, int lane) const {
        if constexpr (Kind < Span::Kind::graded) return *this;
        const Vec stiffness = load(&(*medium)[row].stiffness[lane]);
        if constexpr (Kind == Span::Kind::graded) return {stiffness, loss};
        const Vec own_loss = load(&(*medium)[row].loss[lane]);
        return {hn::NegMulAdd(hn::Mul(splat(0.5F), own_loss), stiffness, stiffness), own_loss};
    }
    [[nodiscard]] HWY_INLINE Vec next(Vec u, Vec p, Vec laplacian) const {
        return advanced < Kind != Span::Kind::calm && Kind != Span::Kind::graded > (u, p, laplacian, push, loss);
    }
};

/// Without walls or layers, where most of the time goes. Rows that go together share their loads.
template <Span::Kind Kind, int... Rows>
HWY_INLINE void step_open(const Span& span, const Row& row, std::integer_sequence<int, Rows...> /*rows*/) {
    constexpr int count = sizeof...(Rows);
    const Response<Kind> uniform{splat(span.push), splat(span.loss)};
    const std::ptrdiff_t pitch = row.pitch;
    const int in_tile = row.in_tile;
    const Tile* tiles = span.tiles;
    const float* HWY_RESTRICT u = row.u + span.x0;
    float* HWY_RESTRICT p = row.p + span.x0;
    const std::size_t width = span.x1 - span.x0;
    std::array at{Slider(u + Rows * pitch)...};
#pragma GCC unroll 2
    for (std::size_t x = 0; x < width; x += lanes()) {
        (at[Rows].move_to(u + Rows * pitch + x), ...);
        const std::array<Vec, count + 2> column{load(u - pitch + x), at[Rows].here()..., load(u + count * pitch + x)};
        const Medium* medium = tiles[x / tile_side].medium.get();
        const auto next = [&](int n) HWY_ATTR {
            const Vec laplacian = plain_laplacian(column[n + 1], at[n].west(), at[n].east(), column[n], column[n + 2]);
            return uniform.in(medium, in_tile + n, static_cast<int>(x % tile_side))
                .next(column[n + 1], load(p + n * pitch + x), laplacian);
        };
        const std::array results{next(Rows)...};
        (store(results[Rows], p + Rows * pitch + x), ...);
    }
}

template <Span::Kind Kind>
HWY_NOINLINE void step_open_rows(const Span& span, Row row, int rows) {
    for (; rows >= 4; rows -= 4, row = row.above(4)) step_open<Kind>(span, row, std::make_integer_sequence<int, 4>());
    if (rows >= 2) step_open<Kind>(span, row, std::make_integer_sequence<int, 2>());
    if (rows % 2 == 1) step_open<Kind>(span, row.above(rows - 1), std::make_integer_sequence<int, 1>());
}

/// Walls and layers, which mostly lie in narrow strips. It goes up each column of vectors in turn.
template <Span::Kind Kind, bool PmlX, bool PmlY>
HWY_NOINLINE void step_columns(const Span& given, Row row, int rows) {
    const Span span = given;  // a store of vectors may alias anything but a local
    const Response<Kind> uniform{splat(span.push), splat(span.loss)};
    const std::ptrdiff_t pitch = row.pitch;
    const std::size_t width = span.x1 - span.x0;
    for (std::size_t x = 0; x < width; x += lanes()) {
        const auto lane = static_cast<int>(x % tile_side);
        const Tile& tile = span.tiles[x / tile_side];
        const Medium* medium = tile.medium.get();
        const LinkRow* links = Kind == Span::Kind::walls ? tile.links->data() : nullptr;
        const Divergence<PmlX, PmlY> divergence(span, lane);
        const float* u = row.u + span.x0 + x;
        float* p = row.p + span.x0 + x;
        Vec below = load(u - pitch);
        Vec here = load(u);
        for (int y = row.in_tile; y < row.in_tile + rows; ++y, u += pitch, p += pitch) {
            const Vec above = load(u + pitch);
            Slopes flux = Slopes::between(u, below, here, above);
            if constexpr (Kind == Span::Kind::walls) flux = flux.through(links[y], lane);
            Vec laplacian = divergence(flux, y, static_cast<int>(x / tile_side));
            if constexpr (Kind == Span::Kind::walls)
                laplacian = hn::NegMulAdd(load(&links[y].pin[lane]), here, laplacian);
            store(uniform.in(medium, y, lane).next(here, load(p), laplacian), p);
            below = here;
            here = above;
        }
    }
}

/// The layers at the bottom and the top, without walls. Along a row, the filters' coefficients stay in registers.
template <Span::Kind Kind>
HWY_NOINLINE void step_layer_rows(const Span& given, Row row, int rows) {
    const Span span = given;
    const Response<Kind> uniform{splat(span.push), splat(span.loss)};
    for (; rows > 0; --rows, row = row.above(1)) {
        const Filters filters = Filters::of_row(*span.stretch_y, row.in_tile);
        const float* u = row.u + span.x0;
        float* p = row.p + span.x0;
        Psi* psi = &span.psi_y.at(row.in_tile, 0);
        Slider at(u);
        for (const Tile& tile : std::span(span.tiles, (span.x1 - span.x0) / tile_side)) {
            const Medium* medium = tile.medium.get();
            for (int lane = 0; lane < tile_side; lane += lanes(), u += lanes(), p += lanes()) {
                at.move_to(u);
                const Vec here = at.here();
                const Vec along_x = hn::NegMulAdd(splat(2), here, hn::Add(at.west(), at.east()));
                const Vec laplacian = filters.add_stretched(along_x, hn::Sub(here, load(u - row.pitch)),
                                                            hn::Sub(load(u + row.pitch), here), *psi, lane);
                store(uniform.in(medium, row.in_tile, lane).next(here, load(p), laplacian), p);
            }
            ++psi;
        }
    }
}

template <bool PmlX, bool PmlY>
HWY_INLINE void step_layer(const Span& span, const Row& row, int rows) {
    using enum Span::Kind;
    if (span.kind == walls) return step_columns<walls, PmlX, PmlY>(span, row, rows);
    if constexpr (PmlX) {
        span.kind >= graded ? step_columns<medium, true, PmlY>(span, row, rows)
                            : step_columns<damped, true, PmlY>(span, row, rows);
    } else {
        span.kind >= graded ? step_layer_rows<medium>(span, row, rows) : step_layer_rows<damped>(span, row, rows);
    }
}

/// `rows` rows from `row` upwards, all in one row of tiles.
HWY_INLINE void step_span(const Span& span, const Row& row, int rows) {
    using enum Span::Kind;
    if (span.in_layer()) {
        if (span.stretch_y == nullptr) return step_layer<true, false>(span, row, rows);
        if (span.stretch_x == nullptr) return step_layer<false, true>(span, row, rows);
        return step_layer<true, true>(span, row, rows);
    }
    switch (span.kind) {
        case calm: return step_open_rows<calm>(span, row, rows);
        case damped: return step_open_rows<damped>(span, row, rows);
        case graded: return step_open_rows<graded>(span, row, rows);
        case medium: return step_open_rows<medium>(span, row, rows);
        case walls: return step_columns<walls, false, false>(span, row, rows);
    }
}

}  // namespace wavetank::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
