#include "sim/sources/line_layout.hpp"

#include <algorithm>
#include <numbers>
#include <span>
#include <utility>

#include "sim/grid/pml.hpp"
#include "sim/grid/shore.hpp"
#include "sim/sources/coupling.hpp"
#include "sim/sources/signal.hpp"

namespace wavetank {
namespace {

/// The fractions of the way from `from` to `to` at which a line passes a row or a column of cell centres.
std::vector<double> breaks(const Grid& grid, Vec2 from, Vec2 to) {
    std::vector<double> fractions{0, 1};
    const Vec2 a = grid.place(from);
    const Vec2 b = grid.place(to);
    for (const auto [start, end] : {std::array{a.x, b.x}, std::array{a.y, b.y}}) {
        const double first = std::floor(std::min(start, end)) + 1;
        const double count = std::clamp(std::ceil(std::max(start, end)) - first, 0.0, 2.0 * max_grid_side);
        for (int n = 0; n < count; ++n) fractions.push_back((first + n - start) / (end - start));
    }
    std::ranges::sort(fractions);
    return fractions;
}

}  // namespace

void fit_to_depths(std::span<Tap> taps, const Problem& problem, const Source& line) {
    const double middle = Coupling::of(problem, line).line;
    float depth = 0;
    double coupling = 1;
    for (Tap& tap : taps) {
        const auto [i, j] = problem.grid.place_of(tap.cell);
        if (std::exchange(depth, problem.sea->depth(i, j)) != problem.sea->depth(i, j))
            coupling = Coupling::at(problem, i, j, line.frequency).line;
        tap.weight *= coupling / middle;
    }
}

double strength_along(const Source& line, double distance, double span) {
    const double inset = std::min(distance, span - distance) / (line.taper * span / 2);
    const double window = line.taper == 0 || inset >= 1 ? 1 : (1 - std::cos(pi * inset)) / 2;
    return line.profile == LineProfile::gaussian ? window * std::exp(-std::pow(6 * distance / span - 3, 2)) : window;
}

double steering_lag(const Source& line, double distance, double span, double speed) {
    return 2 * pi * line.frequency * std::sin(radians(line.steer)) * (distance - span / 2) / speed;
}

LineLayout::LineLayout(const Problem& problem, const Tank& tank, const Source& line, double time)
    : from_(line.from), to_(line.to), endless_(runs_on(line)) {
    Vec2 from = moved(line, line.from, time);
    Vec2 to = moved(line, line.to, time);
    const Vec2 size = tank.true_size();
    // A line drawn to the top still gets there once the height is rounded to whole cells.
    if (from.y != to.y && from.y == tank.size.y) from.y = size.y;
    if (from.y != to.y && to.y == tank.size.y) to.y = size.y;
    add_stretch(problem, from, to, 0);
    const double depth = pml_cells * tank.cell();
    const auto back = [&](Vec2 end, int side) {
        return std::array<Vec2, 4>{
            {{-depth, end.y}, {size.x + depth, end.y}, {end.x, -depth}, {end.x, size.y + depth}}}[side];
    };
    const auto [first, second] = endless_ ? pml_sides_entered(tank, from, to) : std::array{-1, -1};
    if (first >= 0) add_stretch(problem, back(from, first), from, -length(back(from, first) - from));
    if (second >= 0) add_stretch(problem, to, back(to, second), length(to - from));
    std::ranges::stable_sort(shares_, {}, &Share::cell);
}

bool LineLayout::fits(const Source& line) const {
    return line.from == from_ && line.to == to_ && runs_on(line) == endless_;
}

void LineLayout::add_stretch(const Problem& problem, Vec2 from, Vec2 to, double distance) {
    const double stretch = length(to - from);
    const std::vector<double> fractions = breaks(problem.grid, from, to);
    for (std::size_t n = 0; n + 1 < fractions.size(); ++n) {
        const double piece = fractions[n + 1] - fractions[n];
        // Two Gauss points integrate the bilinear weights exactly, so a plane wave has no ripple along it.
        for (const double gauss : {0.5 - 0.5 / std::numbers::sqrt3, 0.5 + 0.5 / std::numbers::sqrt3}) {
            const double fraction = fractions[n] + gauss * piece;
            add_point(problem, from + (to - from) * fraction, distance + fraction * stretch,
                      piece * stretch / problem.grid.cell / 2, (to - from) / stretch);
        }
    }
}

void LineLayout::add_point(const Problem& problem, Vec2 point, double distance, double cells_long, Vec2 heading) {
    for (const Corner& corner : corners_in_reach(problem, point)) {
        if (corner.weight == 0) continue;
        const Cell cell = problem.cell(corner.i, corner.j);
        if (cell.is_wall()) continue;
        if (shares_.empty()) first_cell_ = {corner.i, corner.j};
        const double weight =
            corner.weight * cells_long * mobility(problem.level(corner.i, corner.j, 0)) / cell.courant / cell.density;
        shares_.push_back({problem.grid.index(corner.i, corner.j), static_cast<std::uint32_t>(distances_.size()),
                           weight * share_of_line(problem, corner.i, corner.j, heading)});
    }
    distances_.push_back(distance);
}

void LineLayout::add_taps(std::vector<Tap>& taps, const Problem& problem, const Source& line,
                          std::uint32_t number) const {
    if (shares_.empty()) return;
    const double span = length(line.to - line.from);
    const bool steered = line.steer != 0 && line.has_carrier();
    const double speed =
        steered ? Coupling::at(problem, first_cell_[0], first_cell_[1], line.frequency).phase_speed : 1;
    const double lead = steered ? -steering_lag(line, 0, span, speed) : 0;  // at the start, and minus that at the end
    const double ramp = line.has_carrier() ? radians(line.phase_ramp) - 2 * lead : 0;
    const double tilt = steered ? std::cos(radians(line.steer)) : 1;  // which keeps the tilted wave's amplitude
    std::vector<std::complex<double>> values(distances_.size());
    std::ranges::transform(distances_, values.begin(), [&](double distance) {
        return std::polar(1.0, lead + ramp * distance / span) * (tilt * strength_along(line, distance, span));
    });
    const std::size_t first = taps.size();
    for (const Share& share : shares_) {
        if (taps.size() == first || taps.back().cell != share.cell) taps.push_back({share.cell, number, 0});
        taps.back().weight += share.weight * values[share.point];
    }
    if (problem.sea) fit_to_depths(std::span(taps).subspan(first), problem, line);
}

}  // namespace wavetank
