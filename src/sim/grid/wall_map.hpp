#pragma once

#include <array>
#include <optional>
#include <span>
#include <vector>

#include "scene/geometry/painting.hpp"
#include "sim/grid/grid.hpp"

namespace wavetank {

/// Whether it is a free wall with an absorption, which Linings see to.
inline bool is_lined(const Object& object) {
    return object.absorption > 0 && object.material == Material::free;
}

/// The admittance of a wall that absorbs, over that of the water. Head-on, one of β sends back (1 − β)/(1 + β).
double admittance_of(const Object& wall);

/// Where walls cross the lines through cell centres.
class WallMap {
public:
    /// What a cell's centre sees along its four links, in the order of `neighbors`.
    struct Site {
        bool wall = false;
        Material material = Material::fixed;                                ///< if it is wall
        std::array<double, 4> gap{infinity, infinity, infinity, infinity};  ///< to a wall on the link, in cells
        std::array<Material, 4> beyond{};
        float admittance = 1;  ///< of the absorbing wall that it sees
    };
    enum class Cover { none, part, all };

    /// A point that lies on a wall's surface, to within this many cells, is wall.
    static constexpr double skin = 1e-6;
    /// How far beyond a tile its coefficients depend on the walls, unless they cut cells.
    static constexpr int reach = 2;

    /// Answers for the cells of `window`, and `reach` beyond.
    WallMap(const Painting& painting, std::span<const Object> objects, const Grid& grid, Rect window);

    /// For each cell of `rect`, row by row.
    [[nodiscard]] std::vector<Site> sites(Rect rect) const;
    /// How much of the lines through `rect`, and `reach` beyond it, is wall.
    [[nodiscard]] Cover cover(Rect rect) const;

private:
    /// In cells from the centre of the tank's first.
    struct Interval {
        double from;
        double to;
        Material material;
        float admittance;
    };
    using Line = std::vector<Interval>;

    /// The lines that run along one axis.
    struct Direction {
        Axis along;
        Axis across;
        int first = 0;
        std::vector<Line> lines;

        Direction(const Painting& painting, std::span<const Object> objects, const Grid& grid, Lines::Kind kind,
                  int low, int high);
        [[nodiscard]] const Line& line(int cell) const {
            return lines[across.in_tank(across.image(cell).cell) - first];
        }
        void look(Axis::Image image, const Line& walls, std::size_t low_side, Site& site) const;
        [[nodiscard]] Cover cover(int low, int high, int first_line, int end_line) const;
    };

    Direction rows_;
    Direction columns_;
};

/// The sites of a tile and of the cells round it.
class Surroundings {
public:
    struct Cut {
        double gap;
        Material material;
    };

    Surroundings(const WallMap& walls, Rect rect) : rect_(rect), sites_(walls.sites(rect)) {}

    [[nodiscard]] const WallMap::Site& site(int i, int j) const {
        return sites_[(j - rect_.y0) * rect_.width() + i - rect_.x0];
    }
    /// The wall on a link. Both of its cells always agree that there is one, which keeps the operator symmetric.
    [[nodiscard]] std::optional<Cut> cut(int i, int j, std::size_t side) const;
    /// Whether the cell's centre is in the water, with an absorbing wall on one of its links.
    [[nodiscard]] bool absorbs(int i, int j) const;

private:
    Rect rect_;
    std::vector<WallMap::Site> sites_;
};

}  // namespace wavetank
