#include "sim/grid/pml.hpp"

#include <algorithm>

#include "sim/grid/media_map.hpp"

namespace wavetank {
namespace {

void set_filter(Filter& filter, int lane, double depth, double courant, double layer_courant) {
    const double ramp = depth * depth * depth;
    const double kappa = 1 + 3 * ramp;
    const double s = 3 * layer_courant * ramp / (2 * kappa);  // σ·dt/2κ
    const double a =
        0.01 * std::max(courant, layer_courant / 20) / 2;  // α·dt/2, which stops a slow creep after a net push
    filter.keep[lane] = static_cast<float>(1 / (1 + s + a));
    filter.gain[lane] = static_cast<float>(s / (1 + s + a));
    filter.scale[lane] = static_cast<float>(1 / kappa);
}

/// The one object that covers the whole of a line through the tank, no_object for open water, or else nothing.
std::optional<int> sole_object(const Runs& runs, double length, double cell) {
    const auto run = std::ranges::upper_bound(runs, 0.0, {}, &Run::to);
    if (run == runs.end() || run->from >= length) return no_object;
    if (run->from <= cell / 2 && run->to >= length - cell / 2) return run->object;
    return std::nullopt;
}

/// The lines through the centres of the tank's outermost cells, in the order of Edges::all().
std::vector<Runs> rim_lines(const Tank& tank, const Painting& painting) {
    const double cell = tank.cell();
    std::vector<Runs> lines = painting.scan({Lines::Kind::columns, cell / 2, tank.size.x - cell, 2});
    for (Runs& runs : painting.scan({Lines::Kind::rows, cell / 2, tank.true_size().y - cell, 2}))
        lines.push_back(std::move(runs));
    return lines;
}

double side_length(const Tank& tank, std::size_t side) {
    return side < 2 ? tank.true_size().y : tank.size.x;
}

}  // namespace

double layer_index(const Scene& scene, const Painting& painting, double least_index) {
    if (!has_own_speeds(scene)) return 1;
    const std::vector<Runs> lines = rim_lines(scene.tank, painting);
    double least = 1;
    for (std::size_t side = 0; side < lines.size(); ++side) {
        if (scene.tank.edges.all()[side] != Edge::absorbing) continue;
        for (const Run& run : lines[side]) {
            const Object& object = scene.objects[run.object];
            if (object.is_wall() || run.to < 0 || run.from > side_length(scene.tank, side)) continue;
            least = std::min(least, object.speed.varies() ? least_index : object.plain_index(scene.tank.speed));
        }
    }
    // A layer still takes nearly all of a wave twice as fast as it is made for, and a steeper one echoes slow waves.
    return std::min(2 * least, 1.0);
}

std::vector<std::optional<Stretch>> stretch_along(const Axis& axis, double courant, double layer_index) {
    std::vector<std::optional<Stretch>> result(axis.tiles());
    for (int tile = 0; tile < axis.tiles(); ++tile) {
        const int first = tile * tile_side;
        if (axis.depth(first) == 0 && axis.depth(first + tile_side) == 0) continue;
        Stretch& stretch = result[tile].emplace();
        for (int lane = 0; lane < tile_side; ++lane) {
            set_filter(stretch.low, lane, axis.depth(first + lane), courant, courant / layer_index);
            set_filter(stretch.high, lane, axis.depth(first + lane + 1), courant, courant / layer_index);
            set_filter(stretch.node, lane, axis.depth(first + lane + 0.5), courant, courant / layer_index);
        }
    }
    return result;
}

bool runs_on(const Source& line) {
    return line.taper == 0 && line.profile == LineProfile::flat;
}

bool sources_form_waveguide(const Scene& scene) {
    const auto banks = [&](const Source& source) {
        return source.shape == SourceShape::line && source.imposes() &&
               pml_sides_entered(scene.tank, source.from, source.to) != std::array{-1, -1};
    };
    return !scene.tank.is_water() && std::ranges::count_if(scene.sources, banks) > 1;
}

bool needs_damped_pml(const Scene& scene, const Painting& painting) {
    const auto absorbing = std::ranges::count(scene.tank.edges.all(), Edge::absorbing);
    if (absorbing < 4) return absorbing > 0;
    if (sources_form_waveguide(scene) || (scene.tank.is_water() && scene.tank.depth.varies())) return true;
    std::vector<std::optional<int>> rim;
    for (const Runs& runs : rim_lines(scene.tank, painting))
        rim.push_back(sole_object(runs, side_length(scene.tank, rim.size()), scene.tank.cell()));
    const std::optional<int> first = rim.front();
    if (!first || std::ranges::count(rim, first) != std::ssize(rim)) return true;
    return *first != no_object && scene.objects[*first].is_graded();
}

double pml_damping(const Problem& problem, int i, int j, double index) {
    const Grid& grid = problem.grid;
    const double courant = problem.courant / std::clamp(index, problem.layer_index, 1.0);
    if (problem.damped_pml) {
        const double x = grid.x.depth(i + 0.5);
        const double y = grid.y.depth(j + 0.5);
        // A slow patch in a short channel still grows at 0.003, and each doubling makes the echo 6 dB louder.
        return 0.004 * problem.layer_damping * courant * (x * x * x + y * y * y);
    }
    // To a swell slower than α the layer is lossless and some 1,200 cells deep, so the level would slosh for thousands
    // of steps. This damps it critically, at a depth that real waves do not come back from.
    const auto ramp = [](const Axis& axis, int cell) {
        const bool fixed_back = (cell < axis.before ? axis.low : axis.high) == Ghost::negate;
        return fixed_back ? std::clamp((axis.depth(cell + 0.5) - 0.71) / 0.15, 0.0, 1.0) : 0;
    };
    return 0.003 * courant * std::max(ramp(grid.x, i), ramp(grid.y, j));
}

double pml_fade(double depth) {
    constexpr double gone_at = 0.4;
    return depth == 0 ? 1 : (1 + std::cos(pi * std::min(depth / gone_at, 1.0))) / 2;
}

std::array<int, 2> pml_sides_entered(const Tank& tank, Vec2 from, Vec2 to) {
    const Vec2 size = tank.true_size();
    const auto entered = [&](Vec2 end, Vec2 heading) {
        const std::array<double, 4> distances{end.x, size.x - end.x, end.y, size.y - end.y};
        const std::array<double, 4> approach{-heading.x, heading.x, -heading.y, heading.y};
        int best = -1;
        for (int side = 0; side < 4; ++side) {
            const bool reaches = std::abs(distances[side]) <= 0.501 * tank.cell() && approach[side] > 0;
            if (reaches && tank.edges.all()[side] == Edge::absorbing && (best < 0 || approach[side] > approach[best])) {
                best = side;
            }
        }
        return best;
    };
    return {entered(from, from - to), entered(to, to - from)};
}

Grid with_neumann_backs(Grid grid, const Scene& scene) {
    std::array<bool, 4> entered{};
    for (const Source& source : scene.sources) {
        if (source.shape != SourceShape::line || !runs_on(source) || source.steer != 0 || source.phase_ramp != 0)
            continue;
        for (const int side : pml_sides_entered(scene.tank, source.from, source.to)) {
            if (side >= 0) entered[side] = true;
        }
    }
    // With all four free, nothing would hold the level.
    if (entered == std::array{true, true, true, true}) entered = {false, false, true, true};
    const std::array<Ghost*, 4> backs{&grid.x.low, &grid.x.high, &grid.y.low, &grid.y.high};
    for (std::size_t side = 0; side < backs.size(); ++side) {
        if (entered[side]) *backs[side] = Ghost::mirror;
    }
    return grid;
}

}  // namespace wavetank
