#include "sim/tile_builder.hpp"

#include <algorithm>

#include "sim/layer.hpp"

namespace wavetank {
namespace {

/// A wall nearer than this to a cell's centre is moved to this distance, in cells.
constexpr double least_gap = 1e-3;
/// Past this, float32 could not tell the loss from 2, where the step stops damping.
constexpr double greatest_g = 1e3;

float loss_of(double g) {
    g = std::min(g, greatest_g);
    return static_cast<float>(2 * g / (1 + g));
}

void note_index(Tile& tile, MediaMap::Fill fill) {
    const auto index = static_cast<float>(std::sqrt(fill.index_squared));
    tile.least_index = std::min(tile.least_index, index);
    tile.greatest_index = std::max(tile.greatest_index, index);
}

/// The walls on a tile and round it.
class Surroundings {
public:
    struct Cut {
        double gap;
        Material material;
    };

    Surroundings(const WallMap& walls, Rect tile) : rect_(tile.grown(WallMap::reach)) {
        sites_.reserve(rect_.area());
        for_each_cell(rect_, [&](int i, int j) { sites_.push_back(walls.site(i, j)); });
    }

    [[nodiscard]] const WallMap::Site& site(int i, int j) const {
        return sites_[(j - rect_.y0) * rect_.width() + i - rect_.x0];
    }

    /// The wall on a link. Both of its cells always agree that there is one, which keeps the operator symmetric.
    [[nodiscard]] std::optional<Cut> cut(int i, int j, std::size_t side) const {
        const WallMap::Site& here = site(i, j);
        if (here.gap[side] < infinity) return Cut{std::max(here.gap[side], least_gap), here.beyond[side]};
        const WallMap::Site& there = site(i + neighbors[side][0], j + neighbors[side][1]);
        if (there.wall) return Cut{1, there.material};
        if (there.gap[side ^ 1U] < infinity) return Cut{1, there.beyond[side ^ 1U]};
        return std::nullopt;
    }

    [[nodiscard]] int absorbing_cuts(int i, int j) const {
        int count = 0;
        for (std::size_t side = 0; side < neighbors.size(); ++side) {
            const auto wall = cut(i, j, side);
            if (wall && wall->material == Material::absorbing) ++count;
        }
        return count;
    }

private:
    Rect rect_;
    std::vector<WallMap::Site> sites_;
};

}  // namespace

TileBuilder::TileBuilder(const Scene& scene, const Painting& painting, const Problem& problem, Rect window)
    : problem_(problem),
      courant_(scene.tank.courant * problem.least_index),
      damping_(scene.tank.damping),
      walls_(painting, scene.objects, problem.grid, window),
      media_(painting, scene, problem.grid, window) {}

TileBuilder::Bulk TileBuilder::bulk(MediaMap::Fill fill) const {
    return {courant_ * courant_ / fill.index_squared, (damping_ + fill.damping) * problem_.dt};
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
            if (problem_.damped_layers) cell.g += layer_damping(problem_.grid, courant_, i, j);
        }
    }
    return cells;
}

void TileBuilder::add_walls(Rect rect, BulkTile& cells, Tile& tile) const {
    const Surroundings around(walls_, rect);
    Links links{};
    bool touched = false;
    for_each_cell(rect, [&](int i, int j) {
        const int lane = i - rect.x0;
        Bulk& cell = cells[j - rect.y0][lane];
        if (around.site(i, j).wall) {
            cell = {0, 0};
            touched = true;
            return;
        }
        LinkRow& row = links[j - rect.y0];
        const std::array<Lanes*, 4> weights{&row.west, &row.east, &row.south, &row.north};
        const int absorbing = around.absorbing_cuts(i, j);
        double open = 0;
        double pin = 0;
        for (std::size_t side = 0; side < neighbors.size(); ++side) {
            if (const auto wall = around.cut(i, j, side)) {
                if (wall->material == Material::fixed) pin += 1 / wall->gap;
                touched = true;
                continue;
            }
            // An absorbing surface runs through the centres of its cells, so half of such a link is inside the wall.
            const bool along =
                absorbing > 0 && around.absorbing_cuts(i + neighbors[side][0], j + neighbors[side][1]) > 0;
            open += (*weights[side])[lane] = along ? 0.5F : 1.0F;
        }
        // A heavier cell keeps the full time step stable however near the wall is.
        const double mass = std::max(absorbing > 0 ? 0.25 : 1.0, (2 * open + pin) / 8);
        const double courant = std::sqrt(cell.stiffness);
        row.pin[lane] = static_cast<float>(pin);
        row.courant[lane] = static_cast<float>(courant);
        cell = {cell.stiffness / mass, cell.g + courant * std::sqrt(absorbing) / (2 * mass)};
    });
    if (touched) tile.links = std::make_shared<const Links>(links);
}

Tile TileBuilder::build(int column, int row) {
    const Rect rect = problem_.grid.tile(column, row);
    const WallMap::Cover cover = walls_.cover(rect);
    Tile tile;
    if (cover == WallMap::Cover::all) return tile;

    const std::optional<MediaMap::Fill> uniform = media_.uniform(rect);
    if (uniform) note_index(tile, *uniform);
    const bool ramped = problem_.damped_layers && (problem_.stretch_x[column] || problem_.stretch_y[row]);
    if (uniform && cover == WallMap::Cover::none && !ramped) {
        tile.stiffness = static_cast<float>(bulk(*uniform).stiffness);
        tile.loss = loss_of(bulk(*uniform).g);
        return tile;
    }

    BulkTile cells = bulk_tile(rect, uniform, tile);
    if (cover == WallMap::Cover::part) add_walls(rect, cells, tile);
    Medium medium{};
    bool same = true;
    for (MediumRow& lanes : medium) lanes.loss.fill(1);  // cells beyond the grid's end stay as they are
    for_each_cell({0, 0, rect.width(), rect.height()}, [&](int i, int j) {
        medium[j].stiffness[i] = static_cast<float>(cells[j][i].stiffness);
        medium[j].loss[i] = loss_of(cells[j][i].g);
        same = same && medium[j].stiffness[i] == medium[0].stiffness[0] && medium[j].loss[i] == medium[0].loss[0];
    });
    if (same && (!tile.links || medium[0].stiffness[0] == 0)) {
        tile.stiffness = medium[0].stiffness[0];
        tile.loss = medium[0].loss[0];
        tile.links = nullptr;
    } else {
        tile.medium = std::make_shared<const Medium>(medium);
    }
    return tile;
}

}  // namespace wavetank
