#pragma once

#include "sim/grid/density_map.hpp"
#include "sim/grid/linings.hpp"
#include "sim/grid/losses.hpp"
#include "sim/grid/media_map.hpp"
#include "sim/grid/problem.hpp"
#include "sim/grid/wall_map.hpp"
#include "sim/grid/water_map.hpp"

namespace wavetank {

/// Turns the walls and media in a window of the grid into tiles of coefficients.
class TileBuilder {
public:
    /// Takes the grid, the time step and the layers' damping from `problem`.
    TileBuilder(const Scene& scene, const Painting& painting, const Problem& problem, Rect window);

    [[nodiscard]] Tile build(int column, int row);

private:
    /// A cell's coefficients in open water or a medium, with no wall near.
    struct Bulk {
        double stiffness;
        Damping damping;
        double index = 1;
        double density = 1;
    };
    using BulkTile = std::array<std::array<Bulk, tile_side>, tile_side>;

    [[nodiscard]] std::optional<MediaMap::Fill> uniform_fill(Rect rect, WallMap::Cover cover) const;
    [[nodiscard]] Bulk bulk(MediaMap::Fill fill) const;
    [[nodiscard]] Bulk bulk_at(MediaMap::Fill fill, int i, int j) const;
    [[nodiscard]] BulkTile bulk_tile(Rect rect, std::optional<MediaMap::Fill> uniform, Tile& tile);
    [[nodiscard]] Bulk buried_bulk(const Surroundings& around, const std::array<float, 4>& links, int i, int j);
    void add_walls(Rect rect, bool cut, BulkTile& cells, Tile& tile);
    void add_densities(Rect rect, bool uniform, BulkTile& cells, Tile& tile);

    const Problem& problem_;
    double courant_;  ///< of open water
    double greatest_courant_;
    Losses losses_;
    WallMap walls_;
    MediaMap media_;
    std::optional<WaterMap> water_;  ///< if free walls cut cells
    std::optional<DensityMap> densities_;
    std::optional<Linings> linings_;
    RecentArrays<Links> recent_links_;
    RecentArrays<Densities> recent_densities_;
};

}  // namespace wavetank
