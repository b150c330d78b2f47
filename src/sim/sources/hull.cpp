#include "sim/sources/hull.hpp"

#include <algorithm>

#include "sim/grid/pml.hpp"
#include "sim/water/forces.hpp"

namespace wavetank {
namespace {

/// The pressure is cut off where it has fallen by this exponent.
constexpr double hull_reach = 10;
constexpr int most_laps = 32;

/// The pressure as exp(−(xx·x² + 2xy·x·y + yy·y²)), in cells from its centre.
struct Bell {
    Vec2 center;
    Vec2 reach;
    double xx = 0;
    double xy = 0;
    double yy = 0;

    Bell(const Grid& grid, const HullPose& hull) : center(grid.place(hull.position)) {
        // One that is narrower than a cell would fall between them, and each lap of a periodic tank is drawn apart.
        double most = infinity;
        for (const Axis& axis : {grid.x, grid.y})
            most = std::min<double>(most, axis.periodic() ? most_laps * axis.total() : most);
        const double along = 8 / std::pow(std::clamp(hull.size.x / grid.cell, 2.0, most), 2);
        const double across = 8 / std::pow(std::clamp(hull.size.y / grid.cell, 2.0, most), 2);
        const auto [c, s] = hull.heading;
        xx = along * c * c + across * s * s;
        xy = (along - across) * c * s;
        yy = along * s * s + across * c * c;
        reach = {std::sqrt(hull_reach * (c * c / along + s * s / across)),
                 std::sqrt(hull_reach * (s * s / along + c * c / across))};
    }

    /// The cells that it pushes on, with its centre shifted by some cells.
    [[nodiscard]] Rect cells(Vec2 shift) const {
        const auto whole = [](double at) {
            return static_cast<int>(std::clamp<double>(std::floor(at), -2, 2 * max_grid_side));
        };
        const Vec2 low = center + shift - reach;
        const Vec2 high = center + shift + reach;
        return {whole(low.x), whole(low.y), whole(high.x + 2), whole(high.y + 2)};
    }

    void draw(Patch& patch, Vec2 shift, double height) const {
        const double floor = std::exp(-hull_reach);
        const double narrowing = std::exp(-2 * xx);
        for (int j = patch.rect.y0; j < patch.rect.y1; ++j) {
            const double y = j - center.y - shift.y;
            const double ridge = (yy - xy * xy / xx) * y * y;
            if (!(ridge < hull_reach)) continue;
            const double middle = center.x + shift.x - xy * y / xx;
            const double half = std::sqrt((hull_reach - ridge) / xx);
            const auto first =
                static_cast<int>(std::clamp<double>(std::ceil(middle - half), patch.rect.x0, patch.rect.x1));
            const auto end = static_cast<int>(std::clamp<double>(std::floor(middle + half) + 1, first, patch.rect.x1));
            // Along a row, the ratio of one value to the last falls geometrically.
            double value = std::exp(-ridge - xx * (first - middle) * (first - middle));
            double ratio = std::exp(-xx * (2 * (first - middle) + 1));
            for (int i = first; i < end; ++i, value *= ratio, ratio *= narrowing)
                patch.at(i, j) = static_cast<float>(height * (value - floor));
        }
    }
};

/// Fades a pressure out in the absorbing layers, and mirrors it in the grid's ends.
void fit_to_edges(const Grid& grid, Patch& pressure) {
    if (pressure.rect.clipped(grid.tank()) == pressure.rect) return;
    for_each_cell(pressure.rect, [&](int i, int j) {
        if (pressure.at(i, j) == 0 || grid.tank().contains(i, j)) return;
        pressure.at(i, j) *= static_cast<float>(pml_fade(grid.x.depth(i + 0.5)) * pml_fade(grid.y.depth(j + 0.5)));
    });
    for_each_cell(pressure.rect, [&](int i, int j) {
        const Axis::Image x = grid.x.image(i);
        const Axis::Image y = grid.y.image(j);
        if (x.reflected || y.reflected)
            pressure.at(i, j) = pressure.at(x.reflected ? x.cell : i, y.reflected ? y.cell : j);
    });
}

void press_membrane(std::vector<Tap>& taps, const Problem& problem, const Patch& pressure, std::uint32_t number) {
    for_each_cell(pressure.rect.grown(-1), [&](int i, int j) {
        const Cell cell = problem.cell(i, j);
        double force = 0;
        for (std::size_t side = 0; side < neighbors.size(); ++side)
            force +=
                cell.links[side] * (pressure.at(i + neighbors[side][0], j + neighbors[side][1]) - pressure.at(i, j));
        if (force != 0 && !cell.is_wall()) taps.push_back({problem.grid.index(i, j), number, force * mobility(cell)});
    });
}

/// A pressure on the surface adds to P₀, and so pushes on the surface and on the level under it.
void press_water(std::vector<Tap>& taps, const Problem& problem, const Patch& pressure, std::uint32_t number) {
    const Rect rect = pressure.rect.grown(-1);
    const std::ptrdiff_t pitch = pressure.rect.width();
    for (const int level : {0, 1}) {
        for_each_stretch(*problem.sea, rect, [&](const BedRow& row, int lane, int i, int j, int count) {
            const std::uint32_t first = problem.grid.index(i, j, level);
            const float* here = &pressure.at(i, j);
            const auto& [west, east, south, north] = row.links[0];
            for (int n = 0; n < count; ++n) {
                const int at = lane + n;
                float force = row.coupling[0][at] * here[n];
                if (level == 0) {
                    force = west[at] * (here[n - 1] - here[n]) + east[at] * (here[n + 1] - here[n]) +
                            south[at] * (here[n - pitch] - here[n]) + north[at] * (here[n + pitch] - here[n]) - force;
                }
                if (force != 0) taps.push_back({first + n, number, force * row.push[level][at]});
            }
        });
    }
}

/// Visits the pressure on the cells that it pushes on and one more, once for each lap of a periodic tank.
template <class Visit>
void for_each_lap(const Grid& grid, const HullPose& hull, Visit visit) {
    const Bell bell(grid, hull);
    const auto laps = [](const Axis& axis, double reach) {
        return axis.periodic() ? static_cast<int>(std::ceil((reach + 2) / axis.total())) : 0;
    };
    const int laps_x = laps(grid.x, bell.reach.x);
    const int laps_y = laps(grid.y, bell.reach.y);
    for_each_cell({-laps_x, -laps_y, laps_x + 1, laps_y + 1}, [&](int x, int y) {
        const Vec2 shift{1.0 * x * grid.x.total(), 1.0 * y * grid.y.total()};
        const Rect rect = bell.cells(shift).clipped(grid.all());
        if (rect.empty()) return;
        Patch pressure(rect.grown(1));
        bell.draw(pressure, shift, hull.draft);
        fit_to_edges(grid, pressure);
        visit(pressure);
    });
}

}  // namespace

void add_hull_taps(std::vector<Tap>& taps, const Problem& problem, const HullPose& hull, std::uint32_t number) {
    for_each_lap(problem.grid, hull, [&](const Patch& pressure) {
        (problem.sea ? press_water : press_membrane)(taps, problem, pressure, number);
    });
}

void add_hull_pressures(Patch& onto, const Grid& grid, std::span<const HullPose> hulls) {
    for (const HullPose& hull : hulls) {
        for_each_lap(grid, hull, [&](const Patch& pressure) {
            for_each_cell(pressure.rect.grown(-1).clipped(onto.rect),
                          [&](int i, int j) { onto.at(i, j) += pressure.at(i, j); });
        });
    }
    fill_images(grid, onto);
}

}  // namespace wavetank
