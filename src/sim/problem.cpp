#include "sim/problem.hpp"

namespace wavetank {

Patch Problem::fall(const Patch& u, Rect rect) const {
    Patch result(rect);
    for_each_cell(rect, [&](int i, int j) {
        const Cell here = cell(i, j);
        const double center = u.at(i, j);
        double laplacian = -here.pin * center;
        for (std::size_t side = 0; side < neighbors.size(); ++side) {
            laplacian += here.links[side] * (u.at(i + neighbors[side][0], j + neighbors[side][1]) - center);
        }
        result.at(i, j) = static_cast<float>(here.stiffness * laplacian / 2);
    });
    return result;
}

}  // namespace wavetank
