#include "modes/sand.hpp"

#include <algorithm>
#include <cmath>

namespace wavetank {
namespace {

constexpr double strongest_grip = 0.07;
/// In reaches a second, on the steepest slope.
constexpr double sliding_speed = 1.6;
/// In reaches over the root of a second, where the wave is highest.
constexpr double hopping = 0.55;
constexpr double height_memory_seconds = 3;

Place cell_of_grain(Vec2 place) {
    return {static_cast<int>(std::floor(place.x + 0.5)), static_cast<int>(std::floor(place.y + 0.5))};
}

/// The slope of u for each cell along x and y, from the neighbours on the same side of any wall.
Vec2 slope_under_grain(const Problem& problem, const Patch& field, int i, int j) {
    const Cell cell = problem.cell(i, j);
    std::array<double, 2> rise{};
    std::array<double, 2> run{};
    for (std::size_t side = 0; side < neighbors.size(); ++side) {
        const auto [dx, dy] = neighbors[side];
        if (cell.links[side] == 0 || !field.rect.contains(i + dx, j + dy)) continue;
        rise[side / 2] += (dx + dy) * static_cast<double>(field.at(i + dx, j + dy) - field.at(i, j));
        run[side / 2] += 1;
    }
    return {rise[0] / std::max(run[0], 1.0), rise[1] / std::max(run[1], 1.0)};
}

bool grain_can_pass(const Problem& problem, Place from, Place to) {
    if (from == to) return true;
    if (!problem.grid.tank().contains(to[0], to[1]) || problem.in_wall(to[0], to[1])) return false;
    const auto side = std::ranges::find(neighbors, Place{to[0] - from[0], to[1] - from[1]}) - neighbors.begin();
    return problem.cell(from[0], from[1]).links[side] > 0;
}

/// Goes less than a cell at a time, along each axis in turn, so that no wall is jumped.
Vec2 grain_moved(const Problem& problem, Vec2 place, Vec2 by) {
    const int parts = static_cast<int>(length(by) / 0.9) + 1;
    for (int part = 0; part < parts; ++part) {
        for (const Vec2 stride : {Vec2{by.x / parts, 0}, Vec2{0, by.y / parts}}) {
            if (grain_can_pass(problem, cell_of_grain(place), cell_of_grain(place + stride))) place = place + stride;
        }
    }
    return place;
}

}  // namespace

Sand::Sand(const Problem& problem, std::span<const Region> regions, int count) : grid_(problem.grid) {
    std::vector<Place> cells;
    for (const Region& region : regions) cells.insert(cells.end(), region.cells.begin(), region.cells.end());
    std::erase_if(cells, [&](Place cell) { return problem.in_wall(cell[0], cell[1]); });
    for (int n = 0; n < count && !cells.empty(); ++n) {
        const Place cell = cells[random_() % cells.size()];
        const Vec2 place{cell[0] + 0.499 * random_offset(), cell[1] + 0.499 * random_offset()};
        grains_.push_back({place, static_cast<float>(strongest_grip * (0.1 + 0.9 * std::pow(random_offset(), 2)))});
    }
}

void Sand::measure(const Problem& problem, const Patch& field, double seconds) {
    constexpr int stride = 3;
    double peak = 0;
    double squares = 0;
    double slopes = 0;
    for (int j = field.rect.y0; j < field.rect.y1; j += stride) {
        for (int i = field.rect.x0; i < field.rect.x1; i += stride) {
            const double value = field.at(i, j);
            if (value == 0) continue;
            const Vec2 slope = slope_under_grain(problem, field, i, j);
            peak = std::max(peak, std::abs(value));
            squares += value * value;
            slopes += dot(slope, slope);
        }
    }
    height_ = std::max(peak, height_ * std::exp(-seconds / height_memory_seconds));
    const double widest = std::max(field.rect.width(), field.rect.height()) / pi;
    reach_ = slopes > 0 ? std::min(std::sqrt(squares / slopes), widest) : 0;
}

void Sand::shake(const Problem& problem, const Patch& field, double seconds) {
    measure(problem, field, seconds);
    if (reach_ == 0 || !std::isfinite(height_ * reach_)) return;
    for (Grain& grain : grains_) {
        const auto [i, j] = cell_of_grain(grain.place);
        const Vec2 slope = slope_under_grain(problem, field, i, j) / height_;
        const double here = field.at(i, j) / height_ + dot(slope, grain.place - Vec2{i + 0.0, j + 0.0});
        const double unrest = std::min(std::abs(here), 1.0) - grain.grip;
        if (unrest <= 0) continue;
        // Hops carry a grain downhill in |u|, on the whole, and never past the node.
        const double steepness = length(slope);
        const double slide =
            std::min(sliding_speed * seconds * reach_ * std::sqrt(reach_ * steepness), unrest / steepness);
        const Vec2 drift = steepness > 0 ? slope * (-std::copysign(slide, here) / steepness) : Vec2{};
        const Vec2 hop = Vec2{random_offset(), random_offset()} * (hopping * reach_ * unrest * std::sqrt(seconds));
        grain.place = grain_moved(problem, grain.place, drift + hop);
    }
}

}  // namespace wavetank
