#include "response/refinement.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "wavetank/error.hpp"

namespace wavetank {
namespace {

template <class Number>
double mean_change(const Problem& coarse, std::span<const Number> before, const Problem& fine,
                   std::span<const Number> after) {
    const Rect tank = coarse.grid.tank();
    const Rect finer = fine.grid.tank();
    double changes = 0;
    double squares = 0;
    for_each_cell({0, 0, tank.width(), tank.height()}, [&](int i, int j) {
        std::complex<double> mean;
        bool walled = coarse.in_wall(tank.x0 + i, tank.y0 + j);
        for_each_cell({2 * i, 2 * j, 2 * i + 2, 2 * j + 2}, [&](int x, int y) {
            mean += std::complex<double>(after[static_cast<std::size_t>(y) * finer.width() + x]) / 4.0;
            walled = walled || fine.in_wall(finer.x0 + x, finer.y0 + y);
        });
        if (walled) return;
        changes += std::norm(mean - std::complex<double>(before[static_cast<std::size_t>(j) * tank.width() + i]));
        squares += std::norm(mean);
    });
    return changes == 0 ? 0 : std::sqrt(changes / (squares > 0 ? squares : changes));
}

}  // namespace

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

double field_change(const Problem& coarse, std::span<const float> before, const Problem& fine,
                    std::span<const float> after) {
    return mean_change(coarse, before, fine, after);
}

double field_change(const SteadyWave& coarse, const SteadyWave& fine) {
    return mean_change(*coarse.problem, std::span(coarse.phasors), *fine.problem, std::span(fine.phasors));
}

}  // namespace wavetank
