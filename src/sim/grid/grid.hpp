#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstdint>
#include <utility>
#include <vector>

#include "base/vec2.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// Coefficients are kept, and kernels chosen, for square tiles of this many cells a side.
inline constexpr int tile_side = 16;
/// The depth of an absorbing layer.
inline constexpr int pml_cells = 16;

/// One row of a tile.
struct alignas(64) Lanes : std::array<float, tile_side> {};

/// A cell's column and row.
using Place = std::array<int, 2>;

/// The cells x0 ≤ i < x1, y0 ≤ j < y1.
struct Rect {
    int x0 = 0;
    int y0 = 0;
    int x1 = 0;
    int y1 = 0;

    bool operator==(const Rect&) const = default;
    [[nodiscard]] int width() const { return x1 - x0; }
    [[nodiscard]] int height() const { return y1 - y0; }
    [[nodiscard]] bool empty() const { return x1 <= x0 || y1 <= y0; }
    [[nodiscard]] std::size_t area() const { return empty() ? 0 : static_cast<std::size_t>(width()) * height(); }
    [[nodiscard]] bool contains(int i, int j) const { return i >= x0 && i < x1 && j >= y0 && j < y1; }
    [[nodiscard]] Rect grown(int by) const { return {x0 - by, y0 - by, x1 + by, y1 + by}; }
    [[nodiscard]] Rect clipped(Rect to) const {
        return {std::max(x0, to.x0), std::max(y0, to.y0), std::min(x1, to.x1), std::min(y1, to.y1)};
    }
    [[nodiscard]] Rect joined(Rect other) const {
        if (empty() || other.empty()) return empty() ? other : *this;
        return {std::min(x0, other.x0), std::min(y0, other.y0), std::max(x1, other.x1), std::max(y1, other.y1)};
    }
    /// The same cells, a few rows at a time, so that work on a large grid needs little memory.
    [[nodiscard]] std::vector<Rect> bands() const;
};

/// What the cell just beyond the grid holds: its neighbour's value, the negative of that, or the far side's.
enum class Ghost { mirror, negate, wrap };

/// One direction of the grid. Cell 0 is the first of the layer, where there is one.
struct Axis {
    int cells = 0;   ///< in the tank
    int before = 0;  ///< in the layer at the low end
    int after = 0;
    Ghost low = Ghost::mirror;
    Ghost high = Ghost::mirror;

    /// The cell that a place beyond the grid takes its value from.
    struct Image {
        int cell;
        float sign;
        bool reflected;
    };

    bool operator==(const Axis&) const = default;
    [[nodiscard]] int total() const { return before + cells + after; }
    [[nodiscard]] int tiles() const { return (total() + tile_side - 1) / tile_side; }
    [[nodiscard]] bool periodic() const { return low == Ghost::wrap; }
    [[nodiscard]] Image image(int cell) const {
        const int count = total();
        if (cell >= 0 && cell < count) return {cell, 1, false};
        if (periodic()) return {(cell % count + count) % count, 1, false};
        const int inside = std::clamp(cell < 0 ? -1 - cell : 2 * count - 1 - cell, 0, count - 1);
        return {inside, (cell < 0 ? low : high) == Ghost::negate ? -1.0F : 1.0F, true};
    }
    /// The tank's cell, counted from the tank's edge, whose material this cell has.
    [[nodiscard]] int in_tank(int cell) const { return std::clamp(cell - before, 0, cells - 1); }
    /// How far a place, in cells from the grid's low face, lies in a layer: from 0 to 1.
    [[nodiscard]] double depth(double place) const {
        const double beyond = std::max(before - place, place - before - cells);
        return (place < before ? before : after) == 0 ? 0 : std::clamp(beyond / pml_cells, 0.0, 1.0);
    }
};

/// The tank's cells and the absorbing layers round them, and how both solvers lay them out in memory: row by row,
/// with a margin of one tile on every side that holds the ghost cells.
struct Grid {
    Axis x;
    Axis y;
    double cell = 1;  ///< metres
    int levels = 1;   ///< water has more under its surface, each laid out in the same way after the one above

    static Grid of(const Tank& tank);

    bool operator==(const Grid&) const = default;
    [[nodiscard]] Rect all() const { return {0, 0, x.total(), y.total()}; }
    [[nodiscard]] Rect tank() const { return {x.before, y.before, x.before + x.cells, y.before + y.cells}; }
    [[nodiscard]] Rect tile(int column, int row) const {
        return Rect{column * tile_side, row * tile_side, (column + 1) * tile_side, (row + 1) * tile_side}.clipped(
            all());
    }

    [[nodiscard]] Vec2 center(int i, int j) const { return Vec2{i - x.before + 0.5, j - y.before + 0.5} * cell; }
    /// The inverse of center(): whole numbers are cell centres.
    [[nodiscard]] Vec2 place(Vec2 point) const { return point / cell + Vec2{x.before - 0.5, y.before - 0.5}; }

    /// An odd number of tiles, so that neighbouring rows do not compete for the same cache sets.
    [[nodiscard]] int pitch() const { return ((x.tiles() + 2) | 1) * tile_side; }
    [[nodiscard]] std::size_t storage() const {
        return static_cast<std::size_t>(pitch()) * (y.tiles() + 2) * tile_side;
    }
    [[nodiscard]] std::uint32_t index(int i, int j) const { return (j + tile_side) * pitch() + i + tile_side; }
    /// From one level to the next. The odd part of a page keeps a cell's levels in different cache sets.
    [[nodiscard]] std::size_t level_stride() const {
        return levels == 1 ? storage() : (storage() + 1023) / 1024 * 1024 + 128;
    }
    [[nodiscard]] std::uint32_t index(int i, int j, int level) const {
        return index(i, j) + static_cast<std::uint32_t>(level * level_stride());
    }
    /// The inverse of index(), on the surface.
    [[nodiscard]] Place place_of(std::uint32_t at) const {
        return {static_cast<int>(at % pitch()) - tile_side, static_cast<int>(at / pitch()) - tile_side};
    }
};

/// Values on a rectangle of cells.
struct Patch {
    Rect rect;
    std::vector<float> values;

    explicit Patch(Rect area) : rect(area), values(area.area()) {}
    [[nodiscard]] std::size_t offset(int i, int j) const {
        return static_cast<std::size_t>(j - rect.y0) * rect.width() + (i - rect.x0);
    }
    [[nodiscard]] float& at(int i, int j) { return values[offset(i, j)]; }
    [[nodiscard]] const float& at(int i, int j) const { return values[offset(i, j)]; }
};

/// The cell before the middle of a texel, and how far that lies towards the next.
inline std::pair<int, float> cell_under(int texel, int texels, int cells) {
    const double place = (texel + 0.5) * cells / texels - 0.5;
    const int cell = std::clamp(static_cast<int>(place), 0, cells - 2);
    return {cell, static_cast<float>(std::clamp(place - cell, 0.0, 1.0))};
}

template <class Visit>
void for_each_cell(Rect rect, Visit visit) {
    for (int j = rect.y0; j < rect.y1; ++j) {
        for (int i = rect.x0; i < rect.x1; ++i) visit(i, j);
    }
}

}  // namespace wavetank
