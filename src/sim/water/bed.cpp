#include "sim/water/bed.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <string_view>
#include <unordered_map>

#include "scene/wave_kind.hpp"
#include "sim/grid/media_map.hpp"
#include "sim/memory.hpp"

namespace wavetank {
namespace {

/// Below this tension, in cells, the fit of the columns stands in for it as well as it fits gravity.
constexpr double least_tension = 0.02;
/// In cells. Shallower water than this everywhere is more likely a slip than a sea.
constexpr double least_greatest_depth = 1e-9;
/// Water under this share of the greatest depth is land. So little would hold it that any push sent it far off.
constexpr double least_wet = 1e-4;
/// A level at depth z meets an absorbing wall as a wave of speed √(this·z) would. Deep levels carry the long, fast
/// waves, so one wall swallows waves of every length: 4 is right in shallow water, and 2π in deep.
constexpr double beach_speed = 4.5;

/// The friction of a matched lining, summed from the surface down to `depth`. Its mean over a wave's motion should be
/// 1/(the phase speed). The first term gives that in deep water, and the second tops it up near the bed for long waves.
double lining_down_to(double depth, double bottom) {
    const double deep = std::sqrt(2 / pi);
    return deep * std::sqrt(depth) + (1 - deep) * std::sqrt(bottom) * std::pow(depth / bottom, 3);
}
/// At the shore, the surf damps this share of a wave in the time that it takes to cross a cell at the surf's edge.
constexpr double surf_strength = 0.3;

/// The same value in every place that asks for it, so that like tiles share their memory and their place in the cache.
template <class T>
class Shared {
public:
    std::shared_ptr<const T> operator()(const T& value) {
        std::shared_ptr<const T>& known =
            known_[std::hash<std::string_view>()({reinterpret_cast<const char*>(&value), sizeof value})];
        if (!known || *known != value) known = std::make_shared<const T>(value);
        return known;
    }

private:
    std::unordered_map<std::size_t, std::shared_ptr<const T>> known_;
};

/// The depths of a tile and of the ring of cells round it.
Patch depths_around(const Problem& problem, Rect rect) {
    Patch depths(rect.grown(1));
    for_each_cell(depths.rect, [&](int i, int j) {
        const float depth = problem.sea->depth(problem.grid.x.image(i).cell, problem.grid.y.image(j).cell);
        depths.at(i, j) = depth < least_wet * problem.sea->columns->design().deepest ? 0 : depth;
    });
    return depths;
}

/// Makes the dry cells of a tile walls, and closes the links to them.
void wall_off_land(const Problem& problem, const Patch& depths, Rect rect, Tile& tile) {
    Medium medium{};
    for (MediumRow& row : medium) row.loss.fill(1);  // cells beyond the grid's end stay as they are
    Links links{};
    bool wet = false;
    for_each_cell(rect, [&](int i, int j) {
        Cell cell = depths.at(i, j) > 0 ? problem.cell(i, j) : Cell{};
        for (std::size_t side = 0; side < neighbors.size(); ++side) {
            if (cell.is_wall() || depths.at(i + neighbors[side][0], j + neighbors[side][1]) <= 0) cell.links[side] = 0;
        }
        wet = wet || !cell.is_wall();
        const int lane = i - rect.x0;
        medium[j - rect.y0].stiffness[lane] = cell.stiffness;
        medium[j - rect.y0].loss[lane] = cell.loss;
        LinkRow& row = links[j - rect.y0];
        row.west[lane] = cell.links[0];
        row.east[lane] = cell.links[1];
        row.south[lane] = cell.links[2];
        row.north[lane] = cell.links[3];
        row.courant[lane] = cell.courant;
    });
    if (!wet) {
        tile = {};
        return;
    }
    tile.stiffness = tile.loss = 0;
    tile.medium = std::make_shared<const Medium>(medium);
    tile.links = std::make_shared<const Links>(links);
}

class BedBuilder {
public:
    BedBuilder(const Problem& problem, const Tank& tank)
        : problem_(problem),
          columns_(*problem.sea->columns),
          dt_(columns_.design().dt),
          speed_squared_(std::pow(problem.courant / dt_, 2)),
          surf_(tank.surf / problem.grid.cell) {}

    void build(const Patch& depths, int column, int row, SeaTile& result) {
        const Rect rect = problem_.grid.tile(column, row);
        const Tile& tile = problem_.tile(column, row);
        const float first = depths.values.front();
        const bool flat = !tile.medium && !problem_.stretch_x[column] && !problem_.stretch_y[row] &&
                          std::ranges::all_of(depths.values, [&](float depth) { return depth == first; });
        if (flat) {
            const WaterColumn levels = columns_.at(first);
            BedRow lanes{};
            for (int lane = 0; lane < tile_side; ++lane) {
                set_cell(lanes, lane, problem_.cell(rect.x0, rect.y0), {&levels, &levels, &levels, &levels, &levels},
                         first, {});
            }
            result.flat = rows_(lanes);
            return;
        }
        std::vector<WaterColumn> around(depths.values.size());
        for (std::size_t n = 0; n < around.size(); ++n) {
            const float depth = depths.values[n];
            if (depth > 0) around[n] = n > 0 && depth == depths.values[n - 1] ? around[n - 1] : columns_.at(depth);
        }
        Bed bed{};
        for (BedRow& lanes : bed) {
            for (Lanes& loss : lanes.loss) loss.fill(1);  // cells without water stay as they are
        }
        for_each_cell(rect, [&](int i, int j) {
            const Cell cell = problem_.cell(i, j);
            if (cell.is_wall()) return;
            const auto at = [&](int x, int y) { return &around[depths.offset(x, y)]; };
            const bool varies = tile.damping && tile.damping->size() > 1;
            const Damping walls = varies ? (*tile.damping)[(j - rect.y0) * rect.width() + i - rect.x0] : Damping{};
            set_cell(bed[j - rect.y0], i - rect.x0, cell,
                     {at(i - 1, j), at(i + 1, j), at(i, j - 1), at(i, j + 1), at(i, j)}, depths.at(i, j), walls);
        });
        result.bed = beds_(bed);
    }

private:
    /// `near` has the neighbours' columns, and then the cell's own.
    void set_cell(BedRow& row, int lane, const Cell& cell, const std::array<const WaterColumn*, 5>& near, double depth,
                  const Damping& walls) const {
        const WaterColumn& column = *near.back();
        const double area = static_cast<float>(problem_.courant * problem_.courant) / cell.stiffness;
        const double surf = depth < surf_ ? surf_strength * std::sqrt(std::min(surf_, columns_.design().deepest)) *
                                                std::pow(1 - depth / surf_, 2)
                                          : 0;
        const double damping = cell.loss / (2.0 - cell.loss) + surf * dt_;
        const double bottom = std::accumulate(column.thickness.begin(), column.thickness.end(), 0.0);
        double top = 0;
        for (int level = 0; level < water_levels; ++level) {
            const double thickness = column.thickness[level];
            double links = 0;
            for (std::size_t side = 0; side < neighbors.size(); ++side) {
                // Water passes only where both cells have it.
                const double link = cell.links[side] * std::min(thickness, near[side]->thickness[level]);
                row.links[level][side][lane] = static_cast<float>(link / speed_squared_);
                links += link;
            }
            if (level + 1 < water_levels)
                row.coupling[level][lane] = static_cast<float>(area * column.coupling[level] / speed_squared_);
            const double bonds = std::max(links, 4 * area * thickness) + area * column.couplings(level);
            const double mass = level == 0 ? area : least_level_mass(bonds, dt_);
            const double beach = 2 * (std::sqrt(top + thickness) - std::sqrt(top)) / std::sqrt(beach_speed);
            const double lining = lining_down_to(top + thickness, bottom) - lining_down_to(top, bottom);
            const double friction = walls.beach * beach + walls.lining * lining;
            const double g = damping + friction * dt_ / (2 * mass);
            row.push[level][lane] = static_cast<float>(problem_.courant * problem_.courant / (mass * (1 + g)));
            row.loss[level][lane] = static_cast<float>(2 * g / (1 + g));
            top += thickness;
        }
    }

    const Problem& problem_;
    const WaterColumns& columns_;
    double dt_;
    double speed_squared_;
    double surf_;
    Shared<BedRow> rows_;
    Shared<Bed> beds_;
};

}  // namespace

void sound_depths(Problem& problem, const Scene& scene, const Painting& painting, Rect tiles) {
    const Grid& grid = problem.grid;
    Sea& sea = *problem.sea;
    sea.tile_columns = grid.x.tiles();
    sea.tiles.resize(problem.tiles.size());
    MediaMap media(painting, scene, grid, grid.tile(tiles.x0, tiles.y0).joined(grid.tile(tiles.x1 - 1, tiles.y1 - 1)),
                   MediaMap::Depth::wanted);
    const auto in_cells = [&](MediaMap::Fill fill) {
        return static_cast<float>(std::clamp(fill.depth / grid.cell, -1e9, 1e9));
    };
    for_each_cell(tiles, [&](int column, int row) {
        const Rect rect = grid.tile(column, row);
        SeaTile& tile = sea.tiles[static_cast<std::size_t>(row) * sea.tile_columns + column] = {};
        if (const auto uniform = media.uniform(rect)) {
            tile.depth = in_cells(*uniform);
            return;
        }
        std::array<Lanes, tile_side> depths{};
        bool same = true;
        for (int j = 0; j < rect.height(); ++j) {
            const MediaMap::Row fills = media.row(rect, rect.y0 + j);
            for (int i = 0; i < rect.width(); ++i) {
                depths[j][i] = in_cells(fills[i]);
                same = same && depths[j][i] == depths[0][0];
            }
        }
        tile.depth = depths[0][0];
        if (!same) tile.depths = std::make_shared<const std::array<Lanes, tile_side>>(depths);
    });
}

double survey_depths(Problem& problem, const Scene& scene) {
    double deepest = 0;
    std::size_t sloping = 0;
    for (const SeaTile& tile : problem.sea->tiles) {
        deepest = std::max<double>(deepest, tile.depth);
        if (!tile.depths) continue;
        ++sloping;
        for (const Lanes& row : *tile.depths) deepest = std::max<double>(deepest, std::ranges::max(row));
    }
    if (deepest <= 0) {
        scene.tank.depth.where.fail(
            "the tank is all dry: depth is 0 or less everywhere. It counts down from the surface, so water has a "
            "depth above 0");
    }
    if (deepest < least_greatest_depth) {
        scene.tank.depth.where.fail(fmt::format("depth is nowhere over {:g} m, which is under a billionth of a cell",
                                                deepest * problem.grid.cell));
    }
    require_memory(problem.grid, 2 * water_levels + 2 +
                                     static_cast<int>(sizeof(BedRow) / sizeof(Lanes) * sloping / problem.tiles.size()));
    problem.sea->greatest_depth = deepest;
    // What is stated counts even where it covers no whole cell, so that moving it does not change the step.
    for (const Object& object : scene.objects) {
        if (object.is_wall() || object.depth.varies()) continue;
        const double end = object.grading == Grading::none ? 0 : object.end_depth;
        deepest = std::max(deepest, std::max(object.depth.constant, end) / problem.grid.cell);
    }
    return static_cast<float>(std::min(deepest, deepest_cells));
}

void design_sea(Problem& problem, const Tank& tank, double deepest, std::shared_ptr<const WaterColumns> known) {
    const double cell = problem.grid.cell;
    const WaveKind kind = WaveKind(tank).at_depth(deepest * cell);
    Sea& sea = *problem.sea;
    sea.time_unit = std::sqrt(cell / tank.gravity);
    problem.dt = kind.time_step();
    problem.courant = static_cast<float>(kind.top_speed() * problem.dt / cell);

    const double dt = problem.dt / sea.time_unit;
    const double tension = tank.surface_tension / (tank.density * tank.gravity * cell * cell);
    const double viscosity = tank.viscosity * sea.time_unit / (cell * cell);
    // Viscosity counts if it takes 1 % off the shortest good wave while that crosses the tank.
    const Dispersion water{1, tension, deepest};
    const double shortest = 2 * pi / 8;
    const double decay = 2 * viscosity * shortest * shortest * std::max(problem.grid.x.cells, problem.grid.y.cells) /
                         water.group_speed(shortest);
    const WaterColumns::Design design{deepest, tension, dt, tension > least_tension || decay > 0.01};
    sea.columns = known && known->design() == design ? std::move(known) : std::make_shared<const WaterColumns>(design);

    const SurfaceMode usual = sea.columns->mode(deepest, 2 * pi * cell / WaveKind::usual_wavelength(tank));
    sea.usual_wavenumber = usual.wavenumber;
    problem.typical_courant = usual.angular_frequency / usual.wavenumber * dt;
    const double stiffening = 1 + (design.surface_pass ? tension : 0) * usual.wavenumber * usual.wavenumber;
    sea.energy_scale = std::pow(problem.courant / problem.typical_courant, 2) / stiffening;
    sea.tension = static_cast<float>(design.surface_pass ? tension : 0);
    // Only the surface is viscous, so it makes up for the levels' share of the wave.
    const double share = std::max(usual.surface_share, 0.9);
    sea.drag =
        static_cast<float>(design.surface_pass ? 4 * viscosity * dt / (share * problem.courant * problem.courant) : 0);
}

void lay_beds(Problem& problem, const Tank& tank, Rect tiles) {
    BedBuilder builder(problem, tank);
    for_each_cell(tiles, [&](int column, int row) {
        const std::size_t number = static_cast<std::size_t>(row) * problem.grid.x.tiles() + column;
        Tile& tile = problem.tiles[number];
        const Rect rect = problem.grid.tile(column, row);
        const Patch depths = depths_around(problem, rect);
        if (!tile.solid() && std::ranges::min(depths.values) <= 0) wall_off_land(problem, depths, rect, tile);
        if (!tile.solid()) builder.build(depths, column, row, problem.sea->tiles[number]);
    });
}

}  // namespace wavetank
