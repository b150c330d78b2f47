#include "sim/grid/tile_builder.hpp"

#include <algorithm>
#include <utility>

#include "sim/grid/cut_cells.hpp"
#include "sim/grid/pml.hpp"

namespace wavetank {
namespace {

void note_least_index(Tile& tile, MediaMap::Fill fill) {
    tile.least_index = std::min(tile.least_index, static_cast<float>(std::sqrt(fill.index_squared)));
}

bool has_cut_cells(const Scene& scene) {
    return !scene.tank.staircase &&
           std::ranges::find(scene.objects, Material::free, &Object::material) != scene.objects.end();
}

/// A window and the cells near it or near the tank's cells that it continues, which may lie across a periodic edge.
Rect with_neighbors(const Grid& grid, Rect window, int reach) {
    const Rect wider =
        Rect{window.x0, std::min(window.y0, grid.tank().y1 - 1), window.x1, std::max(window.y1, grid.tank().y0 + 1)}
            .grown(reach);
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
    double absorbing = 0;  ///< the length of absorbing surface, times its admittance
    double mass = 1;
};

/// A surface that yields easily is nearly at 0, and each of its cells takes the flow that its links bring from the open
/// water. The cells that jut out take more, so they stand for more of it.
double exposure_of(const Surroundings& around, const Bonds& bonds, int i, int j) {
    std::array<double, 2> open{};
    for (std::size_t side = 0; side < neighbors.size(); ++side) {
        if (!around.absorbs(i + neighbors[side][0], j + neighbors[side][1])) open[side / 2] += bonds.links[side];
    }
    return open == std::array{0.0, 0.0} ? bonds.absorbing : std::hypot(open[0], open[1]);
}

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
    if (const double admittance = around.site(i, j).admittance; admittance != 1)
        bonds.absorbing = admittance * exposure_of(around, bonds, i, j);
    // A heavier cell keeps the full time step stable however near the wall is.
    bonds.mass = std::max(absorbs ? 0.25 : 1.0, (2 * open + bonds.pin) / 8);
    if (cut_cells != nullptr && !absorbs && bonds.pin == 0) bonds.mass = cut_cells->mass(i, j);
    return bonds;
}

/// The admittance of the lined walls that a cell of water meets. A surface in a cell that stands for no water, or for
/// that of the wall's far side, counts for the next one out.
double lining_of(const Linings& linings, const Surroundings& around, const CutCells* cut_cells, int i, int j) {
    const auto meets = [&](int x, int y, std::size_t side) {
        const bool buried = around.site(x, y).wall;
        if (!buried && around.cut(x, y, side)) return true;
        return cut_cells != nullptr ? cut_cells->link(x, y, side ^ 1U) > 0 : !buried && !around.cut(x, y, side ^ 1U);
    };
    const Linings::Faces own = linings.at(i, j);
    double sum = 0;
    for (std::size_t side = 0; side < neighbors.size(); ++side) {
        const int x = i + neighbors[side][0];
        const int y = j + neighbors[side][1];
        if (own[side] > 0 && meets(i, j, side)) sum += own[side];
        if (const double next = linings.at(x, y)[side]; next > 0 && !meets(x, y, side)) sum += next;
    }
    return sum;
}

std::array<Lanes*, 4> sides_of(LinkRow& row) {
    return {&row.west, &row.east, &row.south, &row.north};
}

}  // namespace

TileBuilder::TileBuilder(const Scene& scene, const Painting& painting, const Problem& problem, Rect window)
    : problem_(problem),
      courant_(problem.courant),
      greatest_courant_(problem.sea ? Tank{}.courant : scene.tank.courant),
      losses_(scene.tank, problem.dt),
      walls_(painting, scene.objects, problem.grid, window.grown(CutCells::reach - WallMap::reach)),
      media_(painting, scene, problem.grid,
             with_neighbors(problem.grid, window, has_densities(scene) ? DensityMap::reach : 1)) {
    if (has_cut_cells(scene)) water_.emplace(painting, scene, problem.grid, window.grown(CutCells::reach));
    if (has_densities(scene)) densities_.emplace(painting, scene, problem.grid, media_, window);
    if (std::ranges::any_of(scene.objects, is_lined)) linings_.emplace(painting, scene, problem.grid, window);
}

TileBuilder::Bulk TileBuilder::bulk(MediaMap::Fill fill) const {
    return {courant_ * courant_ / fill.index_squared,
            {fill.damping, fill.attenuation},
            std::sqrt(fill.index_squared),
            fill.density};
}

TileBuilder::Bulk TileBuilder::bulk_at(MediaMap::Fill fill, int i, int j) const {
    Bulk cell = bulk(fill);
    cell.damping.g += pml_damping(problem_, i, j, cell.index);
    return cell;
}

TileBuilder::BulkTile TileBuilder::bulk_tile(Rect rect, std::optional<MediaMap::Fill> uniform, Tile& tile) {
    BulkTile cells{};
    MediaMap::Row fills;
    if (uniform) fills.fill(*uniform);
    const bool mixes_densities = densities_ && !uniform;
    if (mixes_densities) densities_->survey(rect);
    for (int j = rect.y0; j < rect.y1; ++j) {
        if (!uniform && !densities_) fills = media_.row(rect, j);
        for (int i = rect.x0; i < rect.x1; ++i) {
            const MediaMap::Fill fill = mixes_densities ? densities_->fill(i, j) : fills[i - rect.x0];
            if (!uniform) note_least_index(tile, fill);
            cells[j - rect.y0][i - rect.x0] = bulk_at(fill, i, j);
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
        source = {x, y};
    }
    if (densities_) {
        // Its links go by its own density, and so must its mass.
        const MediaMap::Fill next = densities_->fill(source[0], source[1]);
        return bulk_at(next.density == densities_->fill(i, j).density ? next : densities_->fill(i, j), i, j);
    }
    return bulk_at(media_.at(problem_.grid.x.image(source[0]).cell, problem_.grid.y.image(source[1]).cell), i, j);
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
        const double lining = linings_ ? lining_of(*linings_, around, cut ? &*cut_cells : nullptr, i, j) : 0;
        if (problem_.sea) {
            cell.damping.beach = bonds.absorbing;
            cell.damping.lining = lining;
        } else {
            cell.damping.g += courant * (bonds.absorbing + lining) / (2 * bonds.mass);
        }
    });
    if (touched) tile.links = std::make_shared<const Links>(links);
    if (touched && cut) tile.shore = std::make_shared<const Shore>(shore);
}

void TileBuilder::add_densities(Rect rect, bool uniform, BulkTile& cells, Tile& tile) {
    // What the walls' rules allow too. The step is stable while stiffness·(2·Σ link + pin) < 4.
    const double most = std::max(8 * greatest_courant_ * greatest_courant_, 4 / 1.02);
    Links links = tile.links ? *tile.links : Links{};
    Densities densities{};
    bool touched = false;
    for_each_cell(rect, [&](int i, int j) {
        const int lane = i - rect.x0;
        Bulk& cell = cells[j - rect.y0][lane];
        DensityRow& density = densities[j - rect.y0];
        density.mean[lane] = static_cast<float>(cell.density);
        density.central[lane] = static_cast<float>(uniform ? cell.density : densities_->density_at_center(i, j));
        if (cell.stiffness == 0) return;
        touched = touched || density.mean[lane] != 1 || density.central[lane] != 1;
        LinkRow& row = links[j - rect.y0];
        if (!tile.links) row.courant[lane] = static_cast<float>(std::sqrt(cell.stiffness));
        double bonds = row.pin[lane] /= density.mean[lane];
        for (std::size_t side = 0; Lanes * link : sides_of(row)) {
            const auto lightness = static_cast<float>(uniform ? 1 / cell.density : densities_->lightness(i, j, side++));
            touched = touched || lightness != 1;
            (*link)[lane] = (tile.links ? (*link)[lane] : 1) * lightness;
            bonds += 2 * (*link)[lane];
        }
        // A dense cell that is tied to a light one can lack mass.
        const double stiffness = cell.stiffness * cell.density;
        cell.stiffness = stiffness * bonds > most * (1 + 1e-6) ? most / bonds : stiffness;
    });
    if (!touched) return;
    tile.openings = std::exchange(tile.links, recent_links_(links));
    tile.densities = recent_densities_(densities);
}

/// Near a wall, a tile of sound is not taken for uniform, as the wall may hide the density of the slivers beside it.
std::optional<MediaMap::Fill> TileBuilder::uniform_fill(Rect rect, WallMap::Cover cover) const {
    if (!densities_) return media_.uniform(rect);
    return cover == WallMap::Cover::none ? densities_->uniform(rect) : std::nullopt;
}

Tile TileBuilder::build(int column, int row) {
    const Rect rect = problem_.grid.tile(column, row);
    const bool cut = water_ && water_->cover(rect.grown(CutCells::reach)) == WallMap::Cover::part;
    const WallMap::Cover cover = cut ? WallMap::Cover::part : walls_.cover(rect);
    Tile tile;
    if (cover == WallMap::Cover::all) return tile;

    const std::optional<MediaMap::Fill> uniform = uniform_fill(rect, cover);
    if (uniform) note_least_index(tile, *uniform);
    const bool ramped = problem_.stretch_x[column] || problem_.stretch_y[row];
    if (uniform && uniform->density == 1 && cover == WallMap::Cover::none && !ramped) {
        tile.greatest_index = static_cast<float>(bulk(*uniform).index);
        tile.stiffness = static_cast<float>(bulk(*uniform).stiffness);
        losses_.keep(tile, {bulk(*uniform).damping});
        losses_.apply(tile, rect);
        return tile;
    }

    BulkTile cells = bulk_tile(rect, uniform, tile);
    if (cover == WallMap::Cover::part) add_walls(rect, cut, cells, tile);
    if (densities_) add_densities(rect, uniform.has_value(), cells, tile);
    Medium medium{};
    std::vector<Damping> damping;
    damping.reserve(rect.area());
    for_each_cell({0, 0, rect.width(), rect.height()}, [&](int i, int j) {
        medium[j].stiffness[i] = static_cast<float>(cells[j][i].stiffness);
        damping.push_back(cells[j][i].damping);
        if (cells[j][i].stiffness > 0)
            tile.greatest_index = std::max(tile.greatest_index, static_cast<float>(cells[j][i].index));
    });
    tile.medium = std::make_shared<const Medium>(medium);
    losses_.keep(tile, damping);
    losses_.apply(tile, rect);
    return tile;
}

}  // namespace wavetank
