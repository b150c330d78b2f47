#pragma once

#include <array>
#include <vector>

#include "scene/geometry/painting.hpp"
#include "sim/grid/grid.hpp"

namespace wavetank {

/// Where the surfaces of free walls that have an `absorption` lie, and how much they yield to the wave.
class Linings {
public:
    /// For each way that a surface can lie from the water, in the order of `neighbors`: its length in cells, times its
    /// admittance over that of the water.
    using Faces = std::array<double, 4>;

    /// Answers for the cells of `window`, and one more all round.
    Linings(const Painting& painting, const Scene& scene, const Grid& grid, Rect window);

    [[nodiscard]] Faces at(int i, int j) const;

private:
    /// Where a line leaves the water for such a wall.
    struct Crossing {
        Place cell;  ///< of the tank
        int object;
        std::size_t side;
    };

    void add_crossings(const Painting& painting, const Scene& scene, Lines::Kind kind, int low, int high);

    Grid grid_;
    std::vector<double> admittances_;  ///< of each object
    std::vector<Crossing> crossings_;  ///< in the order of their cells
};

}  // namespace wavetank
