#pragma once

#include <array>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "scene/geometry/medium_field.hpp"
#include "scene/geometry/painting.hpp"
#include "sim/grid/grid.hpp"

namespace wavetank {

/// What fills each cell, averaged over the part of it that is not wall.
class MediaMap {
public:
    struct Fill {
        double index_squared = 1;  ///< the mean of 1/c² is what keeps an interface second order
        double damping = 0;
        double attenuation = 0;  ///< see Damping
        double depth = 0;        ///< of water, in metres, if it is wanted
        double density = 1;      ///< over the tank's; a DensityMap takes the mean of this
        bool operator==(const Fill&) const = default;
    };
    using Row = std::array<Fill, tile_side>;

    /// What one medium, or the tank's own, has of a cell.
    struct Part {
        int object = no_object;
        double area = 0;
        Fill fill;
    };

    enum class Depth { unwanted, wanted };

    /// Answers for the cells of `window`.
    MediaMap(const Painting& painting, const Scene& scene, const Grid& grid, Rect window,
             Depth depth = Depth::unwanted);

    /// The fill of a tile that one constant medium, or none, covers.
    [[nodiscard]] std::optional<Fill> uniform(Rect tile) const;
    /// The fill of each cell in row j of a tile.
    [[nodiscard]] Row row(Rect tile, int j);
    [[nodiscard]] Fill at(int i, int j) { return slices_.empty() ? Fill{} : row({i, j, i + 1, j + 1}, j).front(); }
    /// Appends the parts of up to a tile's width of the tank's cells, and for each cell where its parts end.
    void add_parts(std::vector<Part>& parts, std::vector<std::size_t>& ends, int first_column, int end_column,
                   int tank_row);

private:
    /// One object's share of each cell in a row, and the first moments of that share.
    struct Share {
        int object = no_object;
        std::array<double, tile_side> area{};
        std::array<Vec2, tile_side> moment{};
    };

    [[nodiscard]] std::vector<Share> shares(int first_column, int end_column, int tank_row) const;
    [[nodiscard]] Fill plain_fill(const Object& medium) const;
    [[nodiscard]] Fill fill_at(int object, Vec2 point);
    [[nodiscard]] Fill fill_of(std::span<const Share> found, int lane, Vec2 center);

    const Scene& scene_;
    Grid grid_;
    std::optional<Sampler> bed_;  ///< the tank's own depth, if depths are wanted
    int first_row_;
    std::vector<Runs> slices_;  ///< several through each row; none if the scene has no media
    std::vector<std::unique_ptr<MediumField>> fields_;
};

/// Whether any medium has a speed of its own, which does not follow the tank's.
bool has_own_speeds(const Scene& scene);

}  // namespace wavetank
