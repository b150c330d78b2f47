#pragma once

#include <array>
#include <span>
#include <vector>

#include "geometry/painting.hpp"
#include "sim/grid.hpp"

namespace wavetank {

/// Where walls cross the lines through cell centres.
class WallMap {
public:
    /// What a cell's centre sees along its four links, in the order of `neighbors`.
    struct Site {
        bool wall = false;
        Material material = Material::fixed;                                ///< if it is wall
        std::array<double, 4> gap{infinity, infinity, infinity, infinity};  ///< to a wall on the link, in cells
        std::array<Material, 4> beyond{};
    };
    enum class Cover { none, part, all };

    /// How far beyond a tile its coefficients depend on the walls.
    static constexpr int reach = 2;

    /// Answers for the cells of `window`, and `reach` beyond.
    WallMap(const Painting& painting, std::span<const Object> objects, const Grid& grid, Rect window);

    [[nodiscard]] Site site(int i, int j) const;
    /// How much of the lines through `rect`, and `reach` beyond it, is wall.
    [[nodiscard]] Cover cover(Rect rect) const;

private:
    /// In cells from the centre of the tank's first.
    struct Interval {
        double from;
        double to;
        Material material;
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
        void look(int cell, int line_cell, std::size_t low_side, Site& site) const;
        [[nodiscard]] Cover cover(int low, int high, int first_line, int end_line) const;
    };

    Direction rows_;
    Direction columns_;
};

}  // namespace wavetank
