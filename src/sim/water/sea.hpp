#pragma once

#include <array>
#include <memory>
#include <vector>

#include "sim/grid/grid.hpp"
#include "sim/water/column.hpp"

// Water on a grid. With d = u − p, each level of each cell takes the step
//     u⁺ = u + d + push·F − loss·d,        F = Σ link·(neighbour's P − P) + Σ coupling·(next level's P − P)
// Under the surface P is u. On it, u is the height η, and where there is a surface pass
//     P = η − tension·Lη/mass,    and F gains drag·Ld,
// with the Laplacian L and the cells' masses of the Problem's tiles.
namespace wavetank {

/// One row of a tile. Links and couplings are those of column.hpp over the square of the fastest wave's speed, so the
/// surface's push is what a membrane's would be.
struct BedRow {
    std::array<std::array<Lanes, 4>, water_levels> links;  ///< for each level, in the order of `neighbors`
    std::array<Lanes, water_levels - 1> coupling;          ///< to the level below
    std::array<Lanes, water_levels> push;                  ///< 0 on land and in walls
    std::array<Lanes, water_levels> loss;
    bool operator==(const BedRow&) const = default;
};
using Bed = std::array<BedRow, tile_side>;

struct SeaTile {
    float depth = 0;  ///< in cells, unless there are depths; 0 or less on land
    std::shared_ptr<const std::array<Lanes, tile_side>> depths;
    std::shared_ptr<const BedRow> flat;  ///< if all cells are alike, and not in a PML
    std::shared_ptr<const Bed> bed;      ///< otherwise, unless the tile has no water

    /// Null for a tile without water.
    [[nodiscard]] const BedRow* row(int number) const { return bed ? &(*bed)[number] : flat.get(); }
};

struct Sea {
    std::shared_ptr<const WaterColumns> columns;
    double time_unit = 1;  ///< that of `columns`, in seconds: √(cell/gravity)
    float tension = 0;
    float drag = 0;
    /// Makes the energy of a wave of the usual length that of a membrane's wave of the same height.
    double energy_scale = 1;
    double usual_wavenumber = 0;  ///< of that wave, in cells
    double greatest_depth = 0;    ///< in cells, as the scene gives it
    int tile_columns = 0;
    std::vector<SeaTile> tiles;

    [[nodiscard]] bool has_surface_pass() const { return columns->design().surface_pass; }
    [[nodiscard]] const SeaTile& tile(int column, int row) const {
        return tiles[static_cast<std::size_t>(row) * tile_columns + column];
    }
    /// In cells, as the scene gives it. The columns take no more than `deepest_cells` of that.
    [[nodiscard]] float depth(int i, int j) const {
        const SeaTile& home = tile(i / tile_side, j / tile_side);
        return home.depths ? (*home.depths)[j % tile_side][i % tile_side] : home.depth;
    }
    [[nodiscard]] const BedRow* row(int i, int j) const {
        return tile(i / tile_side, j / tile_side).row(j % tile_side);
    }
};

}  // namespace wavetank
