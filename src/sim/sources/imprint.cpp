#include "sim/sources/imprint.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/geometry/ink.hpp"
#include "scene/geometry/painting.hpp"

namespace wavetank {
namespace {

constexpr int scans_per_cell = 8;
/// How far beyond the grid a shape still counts towards the blur inside it, in cells.
constexpr int widest_overhang = 64;
constexpr int blur_passes = 4;

/// A running mean whose variance is `variance`: a box, with a lighter cell at each end (Gwosdek et al., 2011).
void box_blur(std::vector<double>& line, double variance, std::vector<double>& sums) {
    const int half = static_cast<int>((std::sqrt(12 * variance + 1) - 1) / 2);
    const double end = (2 * half + 1) * (variance - half * (half + 1.0) / 3) / (2 * (std::pow(half + 1, 2) - variance));
    const int count = static_cast<int>(line.size());
    sums.assign(line.size() + 1, 0);
    for (int n = 0; n < count; ++n) sums[n + 1] = sums[n] + line[n];
    const auto within = [&](int n, int radius) {
        return sums[std::min(n + radius + 1, count)] - sums[std::max(n - radius, 0)];
    };
    for (int n = 0; n < count; ++n)
        line[n] = std::lerp(within(n, half), within(n, half + 1), end) / (2 * half + 1 + 2 * end);
}

/// Close to a Gaussian blur, in a time that does not grow with `sigma`.
void blur_lines(Patch& patch, bool columns, double sigma) {
    const auto width = static_cast<std::size_t>(patch.rect.width());
    const std::size_t stride = columns ? width : 1;
    std::vector<double> line(columns ? patch.rect.height() : width);
    std::vector<double> sums;
    for (std::size_t n = 0; n < patch.values.size() / line.size(); ++n) {
        float* first = &patch.values[columns ? n : n * width];
        for (std::size_t k = 0; k < line.size(); ++k) line[k] = first[k * stride];
        for (int pass = 0; pass < blur_passes; ++pass) box_blur(line, sigma * sigma / blur_passes, sums);
        for (std::size_t k = 0; k < line.size(); ++k) first[k * stride] = static_cast<float>(line[k]);
    }
}

/// With what lies beyond a periodic edge added in at the other side.
Patch wrapped_round(Patch patch, const Grid& grid) {
    Rect rect = patch.rect;
    const bool across = grid.x.periodic() && (rect.x0 < 0 || rect.x1 > grid.x.total());
    const bool up = grid.y.periodic() && (rect.y0 < 0 || rect.y1 > grid.y.total());
    if (!across && !up) return patch;
    if (across) rect = {0, rect.y0, grid.x.total(), rect.y1};
    if (up) rect = {rect.x0, 0, rect.x1, grid.y.total()};
    Patch wrapped(rect);
    for_each_cell(patch.rect, [&](int i, int j) {
        wrapped.at(across ? grid.x.image(i).cell : i, up ? grid.y.image(j).cell : j) += patch.at(i, j);
    });
    return wrapped;
}

}  // namespace

Imprint::Imprint(const Grid& grid, const Source& source, const Folder& folder)
    : grid_(grid), ink_(traced_ink(source, folder)) {
    if (!ink_.empty()) box_ = bounds(outline(ink_.front(), grid.cell));
}

Rect Imprint::reach(int margin) const {
    if (box_.empty()) return {};
    const auto cell = [](double place) { return static_cast<int>(std::clamp(std::floor(place), -1e6, 1e6)); };
    const Vec2 low = grid_.place(box_.low);
    const Vec2 high = grid_.place(box_.high);
    const auto overhang = [&](const Axis& axis) {
        return axis.periodic() ? axis.total() : std::min(margin, widest_overhang);
    };
    const int across = overhang(grid_.x);
    const int up = overhang(grid_.y);
    const Rect rect = Rect{cell(low.x), cell(low.y), cell(high.x) + 2, cell(high.y) + 2}.grown(margin).clipped(
        {-across, -up, grid_.x.total() + across, grid_.y.total() + up});
    return rect.empty() ? Rect{} : rect;
}

template <class Visit>
void Imprint::scan(Rect rect, bool by_columns, Visit visit) const {
    if (rect.empty()) return;
    const Vec2 origin = grid_.center(0, 0);
    const double start = by_columns ? origin.y : origin.x;
    const double first = (by_columns ? rect.x0 : rect.y0) - 0.5 + 0.5 / scans_per_cell;
    const Lines lines{by_columns ? Lines::Kind::columns : Lines::Kind::rows,
                      (by_columns ? origin.x : origin.y) + first * grid_.cell, grid_.cell / scans_per_cell,
                      scans_per_cell * (by_columns ? rect.width() : rect.height())};
    const auto place = [&](double metres) { return std::clamp((metres - start) / grid_.cell, -1e6, 1e6); };
    const std::vector<Runs> found = Painting(ink_, grid_.cell).scan(lines);
    for (int n = 0; n < lines.count; ++n) {
        for (const Run& run : found[n]) visit(first + 1.0 * n / scans_per_cell, place(run.from), place(run.to));
    }
}

Patch Imprint::cover(double sigma) const {
    sigma = std::min<double>(sigma, max_grid_side);
    Patch patch(reach(static_cast<int>(3.5 * sigma) + blur_passes));
    if (patch.rect.empty()) return patch;
    scan(patch.rect, false, [&](double line, double from, double to) {
        const int j = static_cast<int>(std::lround(line));
        const int end = std::min(static_cast<int>(std::lround(to)) + 1, patch.rect.x1);
        for (int i = std::max(static_cast<int>(std::lround(from)), patch.rect.x0); i < end; ++i)
            patch.at(i, j) += static_cast<float>((std::min(to, i + 0.5) - std::max(from, i - 0.5)) / scans_per_cell);
    });
    for (const bool columns : {false, true}) blur_lines(patch, columns, sigma);
    return wrapped_round(std::move(patch), grid_);
}

Patch Imprint::rim(bool by_columns) const {
    Patch patch(reach(1));
    const auto deposit = [&](Vec2 place, double sign) {
        const Vec2 low{std::floor(place.x), std::floor(place.y)};
        for_each_cell({0, 0, 2, 2}, [&](int right, int up) {
            const int i = static_cast<int>(low.x) + right;
            const int j = static_cast<int>(low.y) + up;
            const double weight = (1 - std::abs(place.x - i)) * (1 - std::abs(place.y - j));
            if (patch.rect.contains(i, j)) patch.at(i, j) += static_cast<float>(sign * weight / scans_per_cell);
        });
    };
    scan(patch.rect, by_columns, [&](double line, double from, double to) {
        deposit(by_columns ? Vec2{line, from} : Vec2{from, line}, -1);
        deposit(by_columns ? Vec2{line, to} : Vec2{to, line}, 1);
    });
    return wrapped_round(std::move(patch), grid_);
}

}  // namespace wavetank
