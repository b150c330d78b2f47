#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "scene/geometry/painting.hpp"
#include "sim/grid/wall_map.hpp"

namespace wavetank {

/// The water in one cell, which walls may split into several pieces. The cell's value stands for one of them.
struct Water {
    /// More gaps than this in one line across a cell count as wall.
    static constexpr int most_openings = 4;

    /// A stretch of a face that no wall covers.
    struct Opening {
        float from = 0;  ///< along the face, from 0 to 1
        float to = 0;
        float area = 0;  ///< of its piece
        int piece = 0;

        [[nodiscard]] float length() const { return to - from; }
    };
    /// The two cells of a face list the same openings, in the same order.
    struct Face {
        std::array<Opening, most_openings> openings;
        int count = 0;
    };

    std::array<Face, 4> faces;  ///< in the order of `neighbors`
    int own = -1;               ///< the piece that holds the centre, or else the largest, if any is worth keeping
    float area = 0;             ///< of that piece
};

/// Where walls cross a lattice of lines along the faces of the cells and between them. Crossings are exact, and water
/// is joined only along the lines, so the two sides of a wall are never taken for one piece, however thin it is.
class WaterMap {
public:
    static constexpr int lines_per_cell = 4;
    /// What passes through a cell.
    enum class Surface : std::uint8_t { none, other, free };

    /// Answers for the cells of `window`.
    WaterMap(const Painting& painting, const Scene& scene, const Grid& grid, Rect window);

    /// How much of `rect` is free wall.
    [[nodiscard]] WallMap::Cover cover(Rect rect) const;
    /// For each cell of `rect`, row by row.
    [[nodiscard]] std::vector<Surface> surfaces(Rect rect) const;
    [[nodiscard]] Water water(int i, int j) const;

private:
    /// In cells from the tank's low edge.
    struct Interval {
        double from;
        double to;
    };
    struct Line {
        std::vector<Interval> walls;  ///< of every material
        std::vector<Interval> free;
    };

    /// The lines that run along one axis.
    struct Direction {
        Axis along;
        Axis across;
        int first = 0;
        std::vector<Line> lines;

        Direction(const Painting& painting, const Scene& scene, const Grid& grid, Lines::Kind kind, int low, int high);
        void add(Line& line, const Runs& runs, std::span<const Object> objects, double cell, double rim) const;
        [[nodiscard]] int number(int cell, int step) const;
        [[nodiscard]] const Line& line(int cell, int step) const { return lines[number(cell, step) - first]; }
        /// `rect` has x along the lines, here and below.
        [[nodiscard]] WallMap::Cover cover(Rect rect) const;
        template <class Mark>
        void mark_surfaces(Rect rect, Mark mark) const;
    };
    class Lattice;

    Direction rows_;
    Direction columns_;
};

}  // namespace wavetank
