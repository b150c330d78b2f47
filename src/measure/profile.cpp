#include "measure/profile.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "sim/grid/shore.hpp"

namespace wavetank {
namespace {

using Corners = std::array<Corner, 4>;

/// Reads few patches, because each waits for the device, and small ones, because a slanted line spans the tank.
std::vector<double> weighted_sums(std::span<const Corners> stencils, const PatchReader& read) {
    constexpr std::size_t largest_patch = 1U << 16U;
    const auto widened = [](Rect rect, const Corners& stencil) {
        for (const Corner& corner : stencil) rect = rect.joined({corner.i, corner.j, corner.i + 1, corner.j + 1});
        return rect;
    };
    std::vector<double> values;
    values.reserve(stencils.size());
    while (values.size() < stencils.size()) {
        std::size_t end = values.size();
        Rect rect = widened({}, stencils[end++]);
        while (end < stencils.size() && widened(rect, stencils[end]).area() <= largest_patch) {
            rect = widened(rect, stencils[end++]);
        }
        const Patch patch = read(rect);
        while (values.size() < end) {
            double sum = 0;
            for (const Corner& corner : stencils[values.size()]) sum += corner.weight * patch.at(corner.i, corner.j);
            values.push_back(sum);
        }
    }
    return values;
}

std::vector<Place> cells_of(std::span<const Corners> stencils) {
    std::vector<Place> cells;
    for (const Corners& stencil : stencils) {
        for (const Corner& corner : stencil) cells.push_back({corner.i, corner.j});
    }
    return cells;
}

/// From the values of cells_of().
Later<std::vector<double>> weighted_sums(const std::vector<Corners>& stencils, Later<std::vector<float>> coming) {
    return std::move(coming).then([stencils](const std::vector<float>& values) {
        std::vector<double> sums(stencils.size());
        for (std::size_t n = 0; n < values.size(); ++n) sums[n / 4] += stencils[n / 4].at(n % 4).weight * values[n];
        return sums;
    });
}

std::vector<Corners> displacement_stencils(const Problem& problem, std::span<const Vec2> points) {
    std::vector<Corners> stencils(points.size());
    std::ranges::transform(points, stencils.begin(), [&](Vec2 point) { return wet_corners(problem, point); });
    return stencils;
}

std::vector<Corners> mean_stencils(const Grid& grid, std::span<const Vec2> points) {
    const Vec2 size = Vec2{1.0 * grid.x.cells, 1.0 * grid.y.cells} * grid.cell;
    const double half = grid.cell / 2;
    const Rect tank = grid.tank();
    std::vector<Corners> stencils(points.size());
    std::ranges::transform(points, stencils.begin(), [&](Vec2 point) {
        Corners stencil =
            corners(grid, {std::clamp(point.x, half, size.x - half), std::clamp(point.y, half, size.y - half)});
        for (Corner& corner : stencil) {
            corner.i = std::clamp(corner.i, tank.x0, tank.x1 - 1);
            corner.j = std::clamp(corner.j, tank.y0, tank.y1 - 1);
        }
        return stencil;
    });
    return stencils;
}

}  // namespace

Stations Stations::of(const Screen& screen, double cell) {
    const double span = length(screen.to - screen.from);
    const int half = std::max(static_cast<int>(std::ceil(span / cell / 2 - 1e-9)), 1);
    Stations stations;
    for (int n = -half; n <= half; ++n) {
        const double share = 0.5 * n / half;
        stations.s.push_back(span * share);
        stations.points.push_back(screen.from + (screen.to - screen.from) * (0.5 + share));
    }
    return stations;
}

std::vector<double> displacement_at(const Problem& problem, std::span<const Vec2> points, const PatchReader& read) {
    return weighted_sums(displacement_stencils(problem, points), read);
}

std::vector<double> mean_at(const Grid& grid, std::span<const Vec2> points, const PatchReader& read) {
    return weighted_sums(mean_stencils(grid, points), read);
}

Later<std::vector<double>> displacement_later(Simulation& simulation, std::span<const Vec2> points) {
    const std::vector<Corners> stencils = displacement_stencils(simulation.problem(), points);
    return weighted_sums(stencils, simulation.gather(cells_of(stencils)));
}

Later<std::vector<double>> intensity_later(const Grid& grid, std::span<const Vec2> points, const RunningMeans& means) {
    const std::vector<Corners> stencils = mean_stencils(grid, points);
    return weighted_sums(stencils, means.intensities(cells_of(stencils)));
}

}  // namespace wavetank
