#include "response/refinement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "wavetank/error.hpp"

namespace wavetank {

Scene refined(Scene scene) {
    Tank& tank = scene.tank;
    const int longer = std::max(tank.resolution, tank.rows());
    if (2 * longer > max_grid_side) {
        throw InputError(
            fmt::format("a finer grid would be {} cells across, and the limit is {}", 2 * longer, max_grid_side));
    }
    tank.size = tank.true_size();  // else the rounding to whole rows could move the top edge
    tank.resolution *= 2;
    return scene;
}

double greatest_change(std::span<const double> coarse, std::span<const double> fine) {
    double greatest = 0;
    for (std::size_t n = 0; n < std::min(coarse.size(), fine.size()); ++n)
        greatest = std::fmax(greatest, std::abs(fine[n] - coarse[n]));
    return greatest;
}

double scaled_change(std::span<const double> coarse, std::span<const double> fine) {
    const double change = greatest_change(coarse, fine);
    double scale = change;
    for (const double value : fine) scale = std::fmax(scale, std::abs(value));
    return change == 0 ? 0 : change / scale;
}

}  // namespace wavetank
