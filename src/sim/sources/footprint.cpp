#include "sim/sources/footprint.hpp"

#include <algorithm>
#include <numeric>
#include <optional>
#include <span>
#include <utility>

#include "sim/grid/pml.hpp"
#include "sim/grid/shore.hpp"
#include "sim/sources/line_layout.hpp"
#include "sim/sources/signal.hpp"

namespace wavetank {
namespace {

/// The force of a point of amplitude 1 on a membrane, over c². Its wave is then the Hankel function H₀(kr).
constexpr double point_strength = 4;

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
/// their second moment is 0, so they hardly weaken real waves. Nothing near a wall, which they would reach through, or
/// near a far denser or lighter medium.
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
    const double density = density_at(problem, point);
    bool clear = true;
    for_each_cell({0, 0, 2 * reach, 2 * reach}, [&](int column, int row) {
        const Axis::Image x = problem.grid.x.image(static_cast<int>(std::floor(place->x)) + column + 1 - reach);
        const Axis::Image y = problem.grid.y.image(static_cast<int>(std::floor(place->y)) + row + 1 - reach);
        const Cell cell = problem.between_walls(x.cell, y.cell);
        const bool alike = cell.density < 1.25 * density && density < 1.25 * cell.density;
        clear = clear && !cell.is_wall() && cell.links == Cell{}.links && alike;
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
        LineLayout(problem, tank, source, time).add_taps(taps, problem, source, number);
        return;
    }
    for (int pole = 0; pole < source.poles; ++pole) {
        const auto [point, sign] = pole_of(source, pole, time);
        const std::array<Corner, 4> bilinear = wet_corners(problem, point);
        const std::vector<Corner> smooth = source.moves() ? smooth_spread(problem, point) : std::vector<Corner>();
        const double strength = point_strength / density_at(problem, point);
        for (const Corner& corner : smooth.empty() ? std::span<const Corner>(bilinear) : smooth) {
            const double weight = strength * sign * corner.weight * mobility(problem.level(corner.i, corner.j, 0));
            if (weight != 0) taps.push_back({problem.grid.index(corner.i, corner.j), number, weight});
        }
    }
}

void add_gathered_taps(std::vector<Tap>& taps, const Problem& problem, const Source& line, std::uint32_t number) {
    const double strength = length(line.to - line.from) / problem.grid.cell / density_at(problem, line.position);
    for (const auto& [i, j, share] : wet_corners(problem, line.position)) {
        const Cell cell = problem.cell(i, j);
        if (share == 0 || cell.is_wall()) continue;
        taps.push_back(
            {problem.grid.index(i, j), number, strength * share * mobility(problem.level(i, j, 0)) / cell.courant});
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
