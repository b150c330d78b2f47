#include "sim/sources/footprint.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

#include "sim/grid/pml.hpp"
#include "sim/grid/shore.hpp"
#include "sim/sources/coupling.hpp"
#include "sim/sources/signal.hpp"

namespace wavetank {
namespace {

/// The force of a point of amplitude 1 on a membrane, over c². Its wave is then the Hankel function H₀(kr).
constexpr double point_strength = 4;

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

/// A line's strength, `distance` along it.
double strength_along(const Source& line, double distance, double span) {
    const double inset = std::min(distance, span - distance) / (line.taper * span / 2);
    const double window = line.taper == 0 || inset >= 1 ? 1 : (1 - std::cos(pi * inset)) / 2;
    return line.profile == LineProfile::gaussian ? window * std::exp(-std::pow(6 * distance / span - 3, 2)) : window;
}

double steering_lag(const Source& line, double distance, double span, double speed) {
    return 2 * pi * line.frequency * std::sin(radians(line.steer)) * (distance - span / 2) / speed;
}

class LineTaps {
public:
    LineTaps(std::vector<Tap>& taps, const Problem& problem, const Source& source, std::uint32_t number)
        : taps_(taps),
          problem_(problem),
          source_(source),
          number_(number),
          span_(length(source.to - source.from)),
          middle_(Coupling::of(problem, source).line) {}

    /// A straight stretch that starts `distance` along the source.
    void add(Vec2 from, Vec2 to, double distance) {
        const Grid& grid = problem_.grid;
        const double stretch = length(to - from);
        const std::vector<double> fractions = breaks(grid, from, to);
        for (std::size_t n = 0; n + 1 < fractions.size(); ++n) {
            const double piece = fractions[n + 1] - fractions[n];
            // Two Gauss points integrate the bilinear weights exactly, so a plane wave has no ripple along it.
            for (const double gauss : {0.5 - 0.5 / std::numbers::sqrt3, 0.5 + 0.5 / std::numbers::sqrt3}) {
                const double fraction = fractions[n] + gauss * piece;
                add_point(from + (to - from) * fraction, distance + fraction * stretch, piece * stretch / grid.cell / 2,
                          (to - from) / stretch);
            }
        }
    }

private:
    void add_point(Vec2 point, double distance, double cells_long, Vec2 heading) {
        const double steer = radians(source_.steer);
        const double strength = strength_along(source_, distance, span_);
        for (const Corner& corner : corners_in_reach(problem_, point)) {
            if (corner.weight == 0) continue;
            const Cell cell = problem_.cell(corner.i, corner.j);
            if (cell.is_wall()) continue;
            std::complex<double> weight =
                corner.weight * cells_long * strength * mobility(problem_.level(corner.i, corner.j, 0)) / cell.courant;
            if (problem_.sea) weight *= coupling_at(corner.i, corner.j) / middle_;
            weight *= share_of_line(problem_, corner.i, corner.j, heading);
            if (steer != 0 && source_.has_carrier()) {
                // The first cell's wave speed sets the ramp. The cosine keeps the tilted wave's amplitude.
                if (speed_ == 0) speed_ = Coupling::at(problem_, corner.i, corner.j, source_.frequency).phase_speed;
                weight *= std::polar(std::cos(steer), -steering_lag(source_, distance, span_, speed_));
            }
            if (source_.phase_ramp != 0 && source_.has_carrier()) {
                weight *= std::polar(1.0, radians(source_.phase_ramp) * distance / span_);
            }
            merge({problem_.grid.index(corner.i, corner.j), number_, weight});
        }
    }

    double coupling_at(int i, int j) {
        const float depth = problem_.sea->depth(i, j);
        if (depth != std::exchange(last_depth_, depth))
            last_coupling_ = Coupling::at(problem_, i, j, source_.frequency).line;
        return last_coupling_;
    }

    /// Neighbouring points share their cells.
    void merge(const Tap& tap) {
        const std::size_t recent = std::min<std::size_t>(taps_.size(), 6);
        for (Tap& old : std::span(taps_).last(recent)) {
            if (old.cell == tap.cell && old.source == tap.source) {
                old.weight += tap.weight;
                return;
            }
        }
        taps_.push_back(tap);
    }

    std::vector<Tap>& taps_;
    const Problem& problem_;
    const Source& source_;
    std::uint32_t number_;
    double span_;
    double middle_;  ///< the coupling that the source's Voice applies
    double speed_ = 0;
    float last_depth_ = 0;
    double last_coupling_ = 1;
};

void add_line_taps(LineTaps line, const Tank& tank, Vec2 from, Vec2 to, bool endless) {
    const Vec2 size = tank.true_size();
    // A line drawn to the top still gets there once the height is rounded to whole cells.
    if (from.y != to.y && from.y == tank.size.y) from.y = size.y;
    if (from.y != to.y && to.y == tank.size.y) to.y = size.y;
    line.add(from, to, 0);
    if (!endless) return;
    const double depth = pml_cells * tank.cell();
    const auto back = [&](Vec2 end, int side) {
        return std::array<Vec2, 4>{
            {{-depth, end.y}, {size.x + depth, end.y}, {end.x, -depth}, {end.x, size.y + depth}}}[side];
    };
    const auto [first, second] = pml_sides_entered(tank, from, to);
    if (first >= 0) line.add(back(from, first), from, -length(back(from, first) - from));
    if (second >= 0) line.add(to, back(to, second), length(to - from));
}

/// Grid::place(), wrapped round periodic edges. Nothing for a point off the grid.
std::optional<Vec2> place_on(const Grid& grid, Vec2 point) {
    const auto on_axis = [](const Axis& axis, double& place) {
        if (axis.periodic()) place -= std::floor(place / axis.total()) * axis.total();
        return place >= -1 && place <= axis.total();
    };
    Vec2 place = grid.place(point);
    return on_axis(grid.x, place.x) && on_axis(grid.y, place.y) ? std::optional(place) : std::nullopt;
}

/// Bilinear weights change abruptly as a source crosses cells, which sheds grid-sized ripples. These are smooth, and
/// their second moment is 0, so they hardly weaken real waves. Nothing near a wall, which they would reach through.
std::vector<Corner> smooth_spread(const Problem& problem, Vec2 point) {
    constexpr int reach = 4;
    constexpr double sigma = 0.9;
    const std::optional<Vec2> place = place_on(problem.grid, point);
    if (!place) return {};
    const auto weights = [](double at) {
        std::array<double, std::size_t{2} * reach> result{};
        for (int n = 0; n < 2 * reach; ++n) {
            const double q = std::pow((std::floor(at) + n + 1 - reach - at) / sigma, 2) / 2;
            result[n] = (1.5 - q) * std::exp(-q);
        }
        const double sum = std::accumulate(result.begin(), result.end(), 0.0);
        for (double& weight : result) weight /= sum;
        return result;
    };
    const auto across = weights(place->x);
    const auto up = weights(place->y);
    std::vector<Corner> spread;
    bool clear = true;
    for_each_cell({0, 0, 2 * reach, 2 * reach}, [&](int column, int row) {
        const Axis::Image x = problem.grid.x.image(static_cast<int>(std::floor(place->x)) + column + 1 - reach);
        const Axis::Image y = problem.grid.y.image(static_cast<int>(std::floor(place->y)) + row + 1 - reach);
        const Cell cell = problem.cell(x.cell, y.cell);
        clear = clear && !cell.is_wall() && cell.links == Cell{}.links;
        spread.push_back({x.cell, y.cell, across[column] * up[row] * x.sign * y.sign});
    });
    if (!clear) spread.clear();
    return spread;
}

/// The tank's cell that holds a place. One on a face belongs to the cell above it.
std::array<int, 2> nearest_cell(const Grid& grid, Vec2 place) {
    const auto along = [](const Axis& axis, double at) {
        return static_cast<int>(
            std::clamp<double>(std::floor(at + 0.5 + 1e-9), axis.before, axis.before + axis.cells - 1));
    };
    return {along(grid.x, place.x), along(grid.y, place.y)};
}

/// One cell in each column or each row of a line, which is enough to cut every link across it.
std::vector<std::array<int, 2>> cells_of_line(const Grid& grid, const Tank& tank, const Source& line) {
    const Vec2 from = grid.place(line.from);
    const Vec2 way = grid.place(line.to) - from;
    const std::array<std::array<int, 2>, 2> ends{nearest_cell(grid, from), nearest_cell(grid, from + way)};
    const std::size_t axis = std::abs(way.x) >= std::abs(way.y) ? 0 : 1;
    std::vector<std::array<int, 2>> cells;
    for (int n = std::min(ends[0][axis], ends[1][axis]); n <= std::max(ends[0][axis], ends[1][axis]); ++n) {
        const double share = axis == 0 ? (n - from.x) / way.x : (n - from.y) / way.y;
        cells.push_back(nearest_cell(grid, from + way * share));
    }
    const std::array<int, 2> sides = runs_on(line) ? pml_sides_entered(tank, line.from, line.to) : std::array{-1, -1};
    for (std::size_t end = 0; end < sides.size(); ++end) {
        for (int depth = 0; sides[end] >= 0 && depth <= pml_cells + 1; ++depth) {
            const auto [dx, dy] = neighbors[sides[end]];
            const std::array cell{ends[end][0] + dx * depth, ends[end][1] + dy * depth};
            if (grid.all().contains(cell[0], cell[1])) cells.push_back(cell);
        }
    }
    return cells;
}

void add_held_line(std::vector<Tap>& taps, const Problem& problem, const Tank& tank, const Source& line,
                   std::uint32_t number) {
    const Grid& grid = problem.grid;
    const double span = length(line.to - line.from);
    double speed = 0;
    const std::vector<std::array<int, 2>> cells = cells_of_line(grid, tank, line);
    for (std::size_t n = 0; n < cells.size(); ++n) {
        const auto [i, j] = cells[n];
        const Cell cell = problem.cell(i, j);
        // The water in a buried cell may be that of the wall's far side.
        const auto adjoins = [&](std::size_t m) {
            return m < cells.size() && !problem.in_wall(cells[m][0], cells[m][1]) &&
                   are_joined(problem, cells[m], cells[n]);
        };
        if (cell.is_wall() || (problem.shore(i, j).buried && !adjoins(n - 1) && !adjoins(n + 1))) continue;
        if (speed == 0) speed = problem.speed_in(cell);
        const double distance = dot(grid.center(i, j) - line.from, line.to - line.from) / span;
        const double phase = radians(line.phase_ramp) * distance / span - steering_lag(line, distance, span, speed);
        const double strength = strength_along(line, std::clamp(distance, 0.0, span), span);
        taps.push_back({grid.index(i, j), number, std::polar(strength, line.has_carrier() ? phase : 0)});
    }
}

}  // namespace

std::array<Corner, 4> corners(const Grid& grid, Vec2 point) {
    std::array<Corner, 4> result{};
    const std::optional<Vec2> found = place_on(grid, point);
    if (!found) return result;
    const Vec2 place = *found;
    const Vec2 low{std::floor(place.x), std::floor(place.y)};
    for_each_cell({0, 0, 2, 2}, [&](int right, int up) {
        const Axis::Image x = grid.x.image(static_cast<int>(low.x) + right);
        const Axis::Image y = grid.y.image(static_cast<int>(low.y) + up);
        const double weight = (1 - std::abs(place.x - low.x - right)) * (1 - std::abs(place.y - low.y - up));
        result[2 * up + right] = {x.cell, y.cell, weight * x.sign * y.sign};
    });
    return result;
}

void add_taps(std::vector<Tap>& taps, const Problem& problem, const Tank& tank, const Source& source,
              std::uint32_t number, double time) {
    if (source.shape == SourceShape::line) {
        add_line_taps({taps, problem, source, number}, tank, moved(source, source.from, time),
                      moved(source, source.to, time), runs_on(source));
        return;
    }
    for (int pole = 0; pole < source.poles; ++pole) {
        const auto [point, sign] = pole_of(source, pole, time);
        const std::array<Corner, 4> bilinear = wet_corners(problem, point);
        const std::vector<Corner> smooth = source.moves() ? smooth_spread(problem, point) : std::vector<Corner>();
        for (const Corner& corner : smooth.empty() ? std::span<const Corner>(bilinear) : smooth) {
            const double weight =
                point_strength * sign * corner.weight * mobility(problem.level(corner.i, corner.j, 0));
            if (weight != 0) taps.push_back({problem.grid.index(corner.i, corner.j), number, weight});
        }
    }
}

void add_held_taps(std::vector<Tap>& taps, const Problem& problem, const Tank& tank, const Source& source,
                   std::uint32_t number) {
    if (source.shape == SourceShape::line) {
        add_held_line(taps, problem, tank, source, number);
        return;
    }
    for (int pole = 0; pole < source.poles; ++pole) {
        const auto [point, sign] = pole_of(source, pole, 0);
        const std::optional<Vec2> place = place_on(problem.grid, point);
        if (!place) continue;
        const auto [i, j] = nearest_cell(problem.grid, *place);
        const bool in_tank = length(*place - Vec2{1.0 * i, 1.0 * j}) < 1.2;
        if (in_tank && !problem.in_wall(i, j)) taps.push_back({problem.grid.index(i, j), number, sign});
    }
}

}  // namespace wavetank
