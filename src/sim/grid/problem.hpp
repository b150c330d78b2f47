#pragma once

#include <array>
#include <memory>
#include <optional>
#include <vector>

#include "sim/grid/grid.hpp"
#include "sim/water/sea.hpp"

// A scene on a grid. With d = u − p, every cell takes the step
//     u⁺ = u + d + (1 − loss/2)·stiffness·Lu − loss·d,        Lu = Σ link·(neighbour − u) − pin·u
// where p is u a step ago, stiffness = (c·dt/h)²/mass, with a mass of 1 away from walls, and loss = 2g/(1+g), g =
// damping·dt. A medium's density, over the tank's, divides its links, pins and masses. Solvers know nothing else about
// walls or media. In water the tiles are those of a membrane with the fastest wave's speed and the same walls, and the
// step is that of sim/water/sea.hpp.
namespace wavetank {

struct MediumRow {
    Lanes stiffness;  ///< 0 inside a wall
    Lanes loss;
    bool operator==(const MediumRow&) const = default;
};
using Medium = std::array<MediumRow, tile_side>;

struct LinkRow {
    Lanes west;
    Lanes east;
    Lanes south;
    Lanes north;
    Lanes pin;      ///< Σ 1/θ over the links that a fixed wall cuts, a fraction θ from the centre
    Lanes courant;  ///< c·dt/h. Beside a wall, stiffness is not its square.
    bool operator==(const LinkRow&) const = default;
};
using Links = std::array<LinkRow, tile_side>;

/// How free walls cut a cell. The solvers have no use for it, but sources, probes and outputs do.
struct ShoreCell {
    float area = 1;       ///< of the water that the cell stands for
    bool cut = false;     ///< a free wall's surface passes through it, or along a face
    bool buried = false;  ///< it holds water, though its centre lies in the wall
};
using Shore = std::array<std::array<ShoreCell, tile_side>, tile_side>;

/// Over the tank's. The solvers have no use for these either, but sources, probes and edits do.
struct DensityRow {
    Lanes mean;  ///< what the cell's mass is divided by
    Lanes central;
    bool operator==(const DensityRow&) const = default;
};
using Densities = std::array<DensityRow, tile_side>;

/// What damps a cell besides the tank's own damping, in parts that a change of that or of the speed leaves alone.
struct Damping {
    double rate = 0;         ///< of a medium, per second
    double attenuation = 0;  ///< of a picture, per metre that a wave in open water travels
    double g = 0;            ///< of layers and absorbing walls, per step
    double beach = 0;        ///< in water, the length of absorbing wall in cells, which damps each level on its own
    double lining = 0;       ///< the same for a wall with an `absorption`, times its admittance
    bool operator==(const Damping&) const = default;
};

/// Most tiles are uniform and carry no arrays. That keeps them fast, and a large tank small.
struct Tile {
    float stiffness = 0;  ///< unless there is a medium; 0 for a tile that is all wall
    float loss = 0;
    std::shared_ptr<const Medium> medium;
    std::shared_ptr<const Links> links;  ///< only with a medium; without them all links are 1 and no cell is pinned
    std::shared_ptr<const Shore> shore;  ///< only with links, and near a free wall
    std::shared_ptr<const Densities> densities;  ///< only with links, and in or beside a medium of another density
    std::shared_ptr<const Links> openings;  ///< only with those, and near a wall: the links that the walls alone make
    std::shared_ptr<const std::vector<Damping>> damping;  ///< none, one for all cells, or one for each, row by row
    int pml_slot = -1;                                    ///< in the PmlState, if it lies in a PML
    float least_index = 1;
    float greatest_index = 0;  ///< outside the walls

    [[nodiscard]] bool solid() const { return !medium && stiffness == 0; }
};

/// A filter of the absorbing layer: m = keep·ψ − gain·q,  ψ ← 2m − ψ,  and q becomes scale·(q + m).
struct Filter {
    Lanes keep;
    Lanes gain;
    Lanes scale;
};

/// The layer's filters for one tile's worth of an axis: at each cell's two faces, and at its centre.
struct Stretch {
    Filter low;
    Filter high;
    Filter node;
};

/// Each cell has its own copy of ψ for both of its faces, so that no two cells write to the same place.
struct PmlRow {
    std::array<Lanes, 3> x;  ///< low, high, node
    std::array<Lanes, 3> y;
};
using PmlState = std::vector<std::array<PmlRow, tile_side>>;

struct Cell {
    float stiffness = 0;
    float loss = 0;
    float courant = 0;
    float pin = 0;
    std::array<float, 4> links{1, 1, 1, 1};  ///< west, east, south, north
    float density = 1;

    [[nodiscard]] bool is_wall() const { return stiffness == 0; }
};

/// What a unit force, added to Lu, adds to u⁺.
inline double mobility(const Cell& cell) {
    return cell.stiffness * (1 - cell.loss / 2.0);
}

/// The offsets to a cell's neighbours, in the order of Cell::links.
inline constexpr std::array<std::array<int, 2>, 4> neighbors{{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

struct Problem {
    Grid grid;
    double dt = 0;
    double least_index = 1;      ///< which sets dt
    double courant = 0;          ///< speed·dt/h, in open water
    double typical_courant = 0;  ///< the same for a wave of the usual length, which in water is not the fastest
    double greatest_index = 1;
    double layer_index = 1;        ///< of the waves that the layers are made for: see layer_index()
    double layer_damping = 1;      ///< the tank's
    bool dense = false;            ///< some medium has another density than the tank
    bool damped_pml = false;       ///< see needs_damped_pml()
    bool level_can_drift = false;  ///< nothing holds the mean level
    std::vector<Tile> tiles;
    std::vector<std::optional<Stretch>> stretch_x;  ///< for each column of tiles that reaches a layer
    std::vector<std::optional<Stretch>> stretch_y;
    int pml_tiles = 0;
    std::optional<Sea> sea;

    /// A PmlState has this many sets of `pml_tiles`: one for each level, and in water one more for the surface pass.
    [[nodiscard]] int pml_sets() const { return sea ? water_levels + 1 : 1; }
    [[nodiscard]] std::size_t pml_slots() const { return static_cast<std::size_t>(pml_sets()) * pml_tiles; }
    [[nodiscard]] const Tile& tile(int column, int row) const {
        return tiles[static_cast<std::size_t>(row) * grid.x.tiles() + column];
    }
    [[nodiscard]] Cell cell(int i, int j) const;
    /// The cell with the links and the pin that the walls alone give it, whatever the densities.
    [[nodiscard]] Cell between_walls(int i, int j) const;
    [[nodiscard]] float density_at_center(int i, int j) const {
        const Tile& home = tile(i / tile_side, j / tile_side);
        return home.densities ? (*home.densities)[j % tile_side].central[i % tile_side] : 1;
    }
    /// The stiffness and the loss of one level of a cell.
    [[nodiscard]] Cell level(int i, int j, int number) const;
    [[nodiscard]] double speed_in(const Cell& water) const { return water.courant * grid.cell / dt; }
    /// How much further a wave in open water goes in a step than it did. A change of speed alone leaves it at
    /// exactly 1.
    [[nodiscard]] double step_length_ratio(const Problem& before) const {
        return typical_courant * grid.cell / (before.typical_courant * before.grid.cell);
    }
    /// The same for the fastest waves, which the stiffness and the PML go by. On a membrane the two are equal.
    [[nodiscard]] double fastest_step_ratio(const Problem& before) const {
        return courant * grid.cell / (before.courant * before.grid.cell);
    }
    [[nodiscard]] ShoreCell shore(int i, int j) const {
        const Tile& home = tile(i / tile_side, j / tile_side);
        return home.shore ? (*home.shore)[j % tile_side][i % tile_side] : ShoreCell{};
    }
    /// Whether the cell's centre lies in a wall.
    [[nodiscard]] bool in_wall(int i, int j) const { return cell(i, j).is_wall() || shore(i, j).buried; }
};

inline Cell Problem::cell(int i, int j) const {
    const Tile& home = tile(i / tile_side, j / tile_side);
    const int lane = i % tile_side;
    const int row = j % tile_side;
    Cell result{home.stiffness, home.loss};
    if (home.medium) result = {(*home.medium)[row].stiffness[lane], (*home.medium)[row].loss[lane]};
    if (!home.links) {
        result.courant = std::sqrt(result.stiffness);
        return result;
    }
    const LinkRow& links = (*home.links)[row];
    result.courant = links.courant[lane];
    result.pin = links.pin[lane];
    result.links = {links.west[lane], links.east[lane], links.south[lane], links.north[lane]};
    if (home.densities) result.density = (*home.densities)[row].mean[lane];
    return result;
}

inline Cell Problem::between_walls(int i, int j) const {
    Cell result = cell(i, j);
    const Tile& home = tile(i / tile_side, j / tile_side);
    if (!home.densities) return result;
    result.pin = 0;
    result.links = Cell{}.links;
    if (!home.openings) return result;
    const int lane = i % tile_side;
    const LinkRow& links = (*home.openings)[j % tile_side];
    result.pin = links.pin[lane];
    result.links = {links.west[lane], links.east[lane], links.south[lane], links.north[lane]};
    return result;
}

inline Cell Problem::level(int i, int j, int number) const {
    if (!sea) return cell(i, j);
    const BedRow* row = sea->row(i, j);
    if (row == nullptr) return {};
    const float loss = row->loss[number][i % tile_side];
    return {row->push[number][i % tile_side] / (1 - loss / 2), loss};
}

}  // namespace wavetank
