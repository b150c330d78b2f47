#include "render/presenter/soundings.hpp"

#include <algorithm>
#include <cmath>

#include "render/pass.hpp"
#include "sim/sources/signal.hpp"

namespace wavetank {
namespace {

bool same_depths(const SeaTile& a, const SeaTile& b) {
    return a.depth == b.depth && (a.depths == b.depths || (a.depths && b.depths && *a.depths == *b.depths));
}

PixelSize sounding_counts(Rect tank, int most) {
    return grid_over({1.0 * tank.width(), 1.0 * tank.height()}, std::min(std::max(tank.width(), tank.height()), most));
}

/// Calls `visit` with the cell under each of a grid of samples, row by row.
template <class Visit>
void for_each_sounding(Rect tank, PixelSize counts, Visit visit) {
    for_each_cell(Rect{0, 0, counts.width, counts.height}, [&](int x, int y) {
        visit(tank.x0 + static_cast<int>((x + 0.5) * tank.width() / counts.width),
              tank.y0 + static_cast<int>((y + 0.5) * tank.height() / counts.height));
    });
}

}  // namespace

const std::shared_ptr<const SeaBed>& Soundings::of(const Problem& problem) {
    if (!problem.sea) {
        *this = {};
        return bed_;
    }
    const Sea& sea = *problem.sea;
    if (bed_ && grid_ == problem.grid && std::ranges::equal(tiles_, sea.tiles, same_depths)) return bed_;

    const PixelSize counts = sounding_counts(problem.grid.tank(), 1024);
    std::vector<float> depths;
    for_each_sounding(problem.grid.tank(), counts,
                      [&](int i, int j) { depths.push_back(static_cast<float>(sea.depth(i, j) * problem.grid.cell)); });
    bed_ = std::make_shared<const SeaBed>(counts, depths, depth_contour_interval(problem));
    grid_ = problem.grid;
    tiles_.clear();
    for (const SeaTile& tile : sea.tiles) tiles_.push_back({.depth = tile.depth, .depths = tile.depths});
    return bed_;
}

double depth_contour_interval(const Problem& problem) {
    if (!problem.sea) return 0;
    const Rect tank = problem.grid.tank();
    const auto depth = [&](int i, int j) {
        return problem.sea->depth(std::clamp(i, tank.x0, tank.x1 - 1), std::clamp(j, tank.y0, tank.y1 - 1));
    };
    // Only slopes count, and a step is none: the depth must keep rising or falling over four cells, the steepest way.
    const auto slopes = [&](int i, int j) {
        const int di =
            std::abs(depth(i + 1, j) - depth(i - 1, j)) > std::abs(depth(i, j + 1) - depth(i, j - 1)) ? 1 : 0;
        const int dj = 1 - di;
        const float rise = depth(i + di, j + dj) - depth(i, j);
        return rise * (depth(i, j) - depth(i - di, j - dj)) > 0 &&
               rise * (depth(i + 2 * di, j + 2 * dj) - depth(i + di, j + dj)) > 0 &&
               rise * (depth(i - di, j - dj) - depth(i - 2 * di, j - 2 * dj)) > 0;
    };
    double least = infinity;
    double most = 0;
    for_each_sounding(tank, sounding_counts(tank, 64), [&](int i, int j) {
        if (depth(i, j) <= 0 || !slopes(i, j)) return;
        least = std::min<double>(least, depth(i, j));
        most = std::max<double>(most, depth(i, j));
    });
    if (most - least < 1e-3 * most) return 0;
    const double widest = (most - least) * problem.grid.cell / 4.5;
    const double decade = std::pow(10, std::floor(std::log10(widest)));
    if (widest >= 5 * decade) return 5 * decade;
    return widest >= 2 * decade ? 2 * decade : decade;
}

std::vector<Boat> boats_at(const Simulation& simulation, double time) {
    const std::vector<HullPose> poses = simulation.hulls();
    std::vector<Boat> boats;
    const double posed = simulation.time();
    const double shown = std::clamp(time, std::max(posed - simulation.problem().dt, 0.0), posed);
    for (const Source& source : simulation.scene().sources) {
        if (!source.is_hull() || boats.size() == poses.size()) continue;
        const HullPose& pose = poses[boats.size()];
        const Vec2 since = moved(source, source.position, shown) - moved(source, source.position, posed);
        boats.push_back({pose.position + since, pose.heading, pose.size, pose.presence});
    }
    return boats;
}

}  // namespace wavetank
