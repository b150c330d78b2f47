#include "sim/grid/tile_builder.hpp"

#include <algorithm>

#include "sim/grid/cut_cells.hpp"
#include "sim/grid/pml.hpp"

namespace wavetank {
namespace {

void note_index(Tile& tile, MediaMap::Fill fill) {
    const auto index = static_cast<float>(std::sqrt(fill.index_squared));
    tile.least_index = std::min(tile.least_index, index);
    tile.greatest_index = std::max(tile.greatest_index, index);
}

bool has_cut_cells(const Scene& scene) {
    return !scene.tank.staircase &&
           std::ranges::find(scene.objects, Material::free, &Object::material) != scene.objects.end();
}

/// A window and the cells next to it, which may lie across a periodic edge.
Rect with_neighbors(const Grid& grid, Rect window) {
    const Rect wider = window.grown(1);
    return grid.y.periodic() && (wider.y0 < 0 || wider.y1 > grid.y.total()) ? grid.all() : wider;
}

/// The width of the water that a link stands for, which free walls to its left and right bound.
double breadth(const Surroundings& around, int i, int j, std::size_t side) {
    double sum = 0;
    for (const std::size_t aside : {side ^ 2U, side ^ 3U}) {
        const auto wall = around.cut(i, j, aside);
        sum += wall && wall->material == Material::free ? wall->gap : 0.5;
    }
    return sum;
}

/// What the walls do to one cell of water.
struct Bonds {
    std::array<float, 4> links{};
    double pin = 0;
    double absorbing = 0;  ///< the length of absorbing surface
    double mass = 1;
};

Bonds bonds_of(const Surroundings& around, const CutCells* cut_cells, int i, int j) {
    Bonds bonds;
    const bool buried = around.site(i, j).wall;
    const bool absorbs = around.absorbs(i, j);
    const bool cut = cut_cells != nullptr && cut_cells->is_cut(i, j);
    double open = 0;
    for (std::size_t side = 0; side < neighbors.size(); ++side) {
        const auto wall = buried ? std::nullopt : around.cut(i, j, side);
        if (wall && wall->material != Material::free) {
            const double width = cut ? breadth(around, i, j, side) : 1;
            if (wall->material == Material::fixed) bonds.pin += width / wall->gap;
            if (wall->material == Material::absorbing) bonds.absorbing = std::hypot(bonds.absorbing, width);
        }
        bonds.links[side] = static_cast<float>(!wall);
        if (cut_cells != nullptr) bonds.links[side] = cut_cells->link(i, j, side);
        // An absorbing surface runs through the centres of its cells, so half of such a link is inside the wall.
        if (absorbs && around.absorbs(i + neighbors[side][0], j + neighbors[side][1])) bonds.links[side] /= 2;
        open += bonds.links[side];
    }
    // A heavier cell keeps the full time step stable however near the wall is.
    bonds.mass = std::max(absorbs ? 0.25 : 1.0, (2 * open + bonds.pin) / 8);
    if (cut_cells != nullptr && !absorbs && bonds.pin == 0) bonds.mass = cut_cells->mass(i, j);
    return bonds;
}

}  // namespace

TileBuilder::TileBuilder(const Scene& scene, const Painting& painting, const Problem& problem, Rect window)
    : problem_(problem),
      courant_(problem.courant),
      greatest_courant_(problem.sea ? Tank{}.courant : scene.tank.courant),
      losses_(scene.tank, problem.dt),
      walls_(painting, scene.objects, problem.grid, window.grown(CutCells::reach - WallMap::reach)),
      media_(painting, scene, problem.grid, with_neighbors(problem.grid, window)) {
    if (has_cut_cells(scene)) water_.emplace(painting, scene, problem.grid, window.grown(CutCells::reach));
}

TileBuilder::Bulk TileBuilder::bulk(MediaMap::Fill fill) const {
    return {courant_ * courant_ / fill.index_squared, {fill.damping, fill.attenuation}};
}

TileBuilder::BulkTile TileBuilder::bulk_tile(Rect rect, std::optional<MediaMap::Fill> uniform, Tile& tile) {
    BulkTile cells{};
    MediaMap::Row fills;
    if (uniform) fills.fill(*uniform);
    for (int j = rect.y0; j < rect.y1; ++j) {
        if (!uniform) fills = media_.row(rect, j);
        for (int i = rect.x0; i < rect.x1; ++i) {
            const MediaMap::Fill fill = fills[i - rect.x0];
            if (!uniform) note_index(tile, fill);
            Bulk& cell = cells[j - rect.y0][i - rect.x0];
            cell = bulk(fill);
            cell.damping.g += pml_damping(problem_, i, j);
        }
    }
    return cells;
}

/// A sliver of water is too thin to sample, so it takes the medium of the cell that it is most open to.
TileBuilder::Bulk TileBuilder::buried_bulk(const Surroundings& around, const std::array<float, 4>& links, int i,
                                           int j) {
    std::array source{i, j};
    float widest = 0;
    for (std::size_t side = 0; side < neighbors.size(); ++side) {
        const int x = i + neighbors[side][0];
        const int y = j + neighbors[side][1];
        if (links[side] <= widest || around.site(x, y).wall) continue;
        widest = links[side];
        source = {problem_.grid.x.image(x).cell, problem_.grid.y.image(y).cell};
    }
    Bulk cell = bulk(media_.at(source[0], source[1]));
    cell.damping.g += pml_damping(problem_, i, j);
    return cell;
}

void TileBuilder::add_walls(Rect rect, bool cut, BulkTile& cells, Tile& tile) {
    const Surroundings around(walls_, rect.grown(cut ? CutCells::reach : WallMap::reach));
    std::optional<CutCells> cut_cells;
    if (cut) cut_cells.emplace(*water_, around, problem_.grid, rect, greatest_courant_);
    Links links{};
    Shore shore{};
    bool touched = false;
    for_each_cell(rect, [&](int i, int j) {
        const int lane = i - rect.x0;
        Bulk& cell = cells[j - rect.y0][lane];
        const bool buried = around.site(i, j).wall;
        if (cut ? !cut_cells->has_water(i, j) : buried) {
            cell = {};
            touched = true;
            return;
        }
        const Bonds bonds = bonds_of(around, cut ? &*cut_cells : nullptr, i, j);
        touched = touched || bonds.links != Cell{}.links || bonds.mass != 1;
        if (cut) {
            shore[j - rect.y0][lane] = {static_cast<float>(cut_cells->area(i, j)), cut_cells->is_cut(i, j), buried};
            touched = touched || cut_cells->is_cut(i, j);
        }
        if (buried) cell = buried_bulk(around, bonds.links, i, j);
        const double courant = std::sqrt(cell.stiffness);
        LinkRow& row = links[j - rect.y0];
        row.west[lane] = bonds.links[0];
        row.east[lane] = bonds.links[1];
        row.south[lane] = bonds.links[2];
        row.north[lane] = bonds.links[3];
        row.pin[lane] = static_cast<float>(bonds.pin);
        row.courant[lane] = static_cast<float>(courant);
        cell.stiffness /= bonds.mass;
        if (problem_.sea) {
            cell.damping.beach = bonds.absorbing;
        } else {
            cell.damping.g += courant * bonds.absorbing / (2 * bonds.mass);
        }
    });
    if (touched) tile.links = std::make_shared<const Links>(links);
    if (touched && cut) tile.shore = std::make_shared<const Shore>(shore);
}

Tile TileBuilder::build(int column, int row) {
    const Rect rect = problem_.grid.tile(column, row);
    const bool cut = water_ && water_->cover(rect.grown(CutCells::reach)) == WallMap::Cover::part;
    const WallMap::Cover cover = cut ? WallMap::Cover::part : walls_.cover(rect);
    Tile tile;
    if (cover == WallMap::Cover::all) return tile;

    const std::optional<MediaMap::Fill> uniform = media_.uniform(rect);
    if (uniform) note_index(tile, *uniform);
    const bool ramped = problem_.stretch_x[column] || problem_.stretch_y[row];
    if (uniform && cover == WallMap::Cover::none && !ramped) {
        tile.stiffness = static_cast<float>(bulk(*uniform).stiffness);
        losses_.keep(tile, {bulk(*uniform).damping});
        losses_.apply(tile, rect);
        return tile;
    }

    BulkTile cells = bulk_tile(rect, uniform, tile);
    if (cover == WallMap::Cover::part) add_walls(rect, cut, cells, tile);
    Medium medium{};
    std::vector<Damping> damping;
    damping.reserve(rect.area());
    for_each_cell({0, 0, rect.width(), rect.height()}, [&](int i, int j) {
        medium[j].stiffness[i] = static_cast<float>(cells[j][i].stiffness);
        damping.push_back(cells[j][i].damping);
    });
    tile.medium = std::make_shared<const Medium>(medium);
    losses_.keep(tile, damping);
    losses_.apply(tile, rect);
    return tile;
}

}  // namespace wavetank
