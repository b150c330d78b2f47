#include "sim/grid/density_map.hpp"

#include <algorithm>

#include "sim/grid/problem.hpp"

namespace wavetank {
namespace {

/// In cells. A centre this near to a surface is on it, however the two were rounded.
constexpr double surface_tie = 1e-6;

/// The tank's cell that stands for one beyond its edge.
int home_in_tank(const Axis& axis, int cell) {
    return axis.periodic() ? axis.image(cell).cell : std::clamp(cell, 0, axis.cells - 1);
}

/// The cells of the grid that some depend on: those near them, and any across a periodic edge.
std::array<std::array<int, 2>, 3> stretches_near(const Axis& axis, int low, int high) {
    low -= DensityMap::reach;
    high += DensityMap::reach;
    const int total = axis.total();
    const std::array near{std::max(low, 0), std::min(high, total)};
    if (!axis.periodic()) return {near, {}, {}};
    return {near, std::array{total + low, total}, std::array{0, high - total}};
}

const MediaMap::Part* part_of(std::span<const MediaMap::Part> parts, int object) {
    const auto found = std::ranges::find(parts, object, &MediaMap::Part::object);
    return found == parts.end() ? nullptr : &*found;
}

}  // namespace

bool has_densities(const Scene& scene) {
    const auto differs = [&](const Object& object) {
        const Distribution& density = object.density;
        return !object.is_wall() && !density.is_zero() && (density.varies() || density.constant != scene.tank.density);
    };
    return scene.tank.is_sound() && std::ranges::any_of(scene.objects, differs);
}

void DensityMap::Sum::add(const MediaMap::Fill& fill, double weight) {
    const double own_mass = weight * fill.index_squared;
    add(Sum{weight, own_mass, own_mass * fill.damping, own_mass * fill.attenuation}, 1);
}

void DensityMap::Sum::add(const Sum& other, double factor) {
    lightness += factor * other.lightness;
    mass += factor * other.mass;
    damping += factor * other.damping;
    attenuation += factor * other.attenuation;
}

DensityMap::DensityMap(const Painting& painting, const Scene& scene, const Grid& grid, MediaMap& media, Rect window)
    : scene_(scene), grid_(grid), media_(media) {
    const auto scan = [&](Lines::Kind kind, const Axis& across, int low, int high) {
        const bool wraps = across.periodic() && (low < reach || high + reach > across.cells);
        const int first = wraps ? 0 : std::max(across.in_tank(low) - reach, 0);
        const int end = wraps ? across.cells : std::min(across.in_tank(high - 1) + 1 + reach, across.cells);
        return CenterLines{first, painting.scan({kind, (first + 0.5) * grid.cell, grid.cell, end - first})};
    };
    rows_ = scan(Lines::Kind::rows, grid.y, window.y0, window.y1);
    columns_ = scan(Lines::Kind::columns, grid.x, window.x0, window.x1);
}

std::optional<MediaMap::Fill> DensityMap::uniform(Rect tile) const {
    const std::optional<MediaMap::Fill> fill = media_.uniform(tile);
    const Rect edge{grid_.x.in_tank(tile.x0), grid_.y.in_tank(tile.y0), grid_.x.in_tank(tile.x1 - 1) + 1,
                    grid_.y.in_tank(tile.y1 - 1) + 1};
    for (const auto [y0, y1] : stretches_near(grid_.y, edge.y0 + grid_.y.before, edge.y1 + grid_.y.before)) {
        for (const auto [x0, x1] : stretches_near(grid_.x, edge.x0 + grid_.x.before, edge.x1 + grid_.x.before)) {
            const Rect piece{x0, y0, x1, y1};
            if (!fill || (!piece.empty() && media_.uniform(piece) != fill)) return std::nullopt;
        }
    }
    return fill;
}

Place DensityMap::spot_of(int i, int j) const {
    return {grid_.x.periodic() ? i : grid_.x.in_tank(i), grid_.y.periodic() ? j : grid_.y.in_tank(j)};
}

void DensityMap::survey(Rect tile) {
    const auto [x0, y0] = spot_of(tile.x0, tile.y0);
    const auto [x1, y1] = spot_of(tile.x1 - 1, tile.y1 - 1);
    rect_ = Rect{x0, y0, x1 + 1, y1 + 1}.grown(reach);
    spots_.assign(rect_.area(), {});
    find_parts();
    for_each_cell(rect_, [&](int x, int y) { find_center(x, y); });
    for_each_cell(rect_.grown(-1), [&](int x, int y) {
        if (at(x, y).parts.empty()) guess_center(x, y);
        for (std::size_t side = 0; side < neighbors.size(); ++side) at(x, y).halves[side] = half_of(x, y, side);
    });
    for_each_cell(rect_.grown(-2), [&](int x, int y) { hand_on_light_parts(x, y); });
    for_each_cell(rect_.grown(-3), [&](int x, int y) { finish(at(x, y)); });
}

void DensityMap::find_parts() {
    parts_.clear();
    std::vector<std::size_t> ends;
    for (int y = rect_.y0; y < rect_.y1; ++y) {
        for (int x = rect_.x0; x < rect_.x1;) {
            const int first = home_in_tank(grid_.x, x);
            int count = 1;
            while (count < std::min(tile_side, rect_.x1 - x) && home_in_tank(grid_.x, x + count) == first + count)
                ++count;
            media_.add_parts(parts_, ends, first, first + count, home_in_tank(grid_.y, y));
            x += count;
        }
    }
    for (std::size_t n = 0, begin = 0; n < spots_.size(); begin = ends[n++])
        spots_[n].parts = std::span(parts_).subspan(begin, ends[n] - begin);
}

void DensityMap::find_center(int x, int y) {
    Spot& spot = at(x, y);
    if (spot.parts.empty()) return;
    for (const MediaMap::Part& part : spot.parts) spot.open += part.area;
    const Runs& runs = rows_.runs[home_in_tank(grid_.y, y) - rows_.first];
    const double center = (home_in_tank(grid_.x, x) + 0.5 + surface_tie) * grid_.cell;
    const auto run = std::ranges::upper_bound(runs, center, {}, &Run::to);
    const MediaMap::Part* part = part_of(spot.parts, run != runs.end() && run->from < center ? run->object : no_object);
    spot.central = part != nullptr ? *part : std::ranges::max(spot.parts, {}, &MediaMap::Part::area);
}

/// A sliver beside a wall can be too thin to sample. Taken for too light it would be a bubble, which waves feel.
void DensityMap::guess_center(int x, int y) {
    const MediaMap::Part* heaviest = nullptr;
    for_each_cell({x - 1, y - 1, x + 2, y + 2}, [&](int column, int row) {
        const Spot& near = at(column, row);
        if (!near.parts.empty() && (heaviest == nullptr || near.central.fill.density > heaviest->fill.density))
            heaviest = &near.central;
    });
    if (heaviest != nullptr) at(x, y).central = *heaviest;
}

DensityMap::Half DensityMap::half_of(int x, int y, std::size_t side) const {
    const Spot& spot = at(x, y);
    const double central = spot.central.fill.density;
    if (spot.parts.size() < 2) return {central};
    const int column = home_in_tank(grid_.x, x);
    const int row = home_in_tank(grid_.y, y);
    const Runs& runs = side < 2 ? rows_.runs[row - rows_.first] : columns_.runs[column - columns_.first];
    const double from = (side < 2 ? column : row) + (side % 2 == 0 ? 0 : 0.5);
    Half half{central};
    const auto meet = [&](int object, double length) {
        const MediaMap::Part* part = part_of(spot.parts, object);
        if (part == nullptr || length < surface_tie || part->fill.density == central) return;
        half.density += 2 * length * (part->fill.density - central);
        half.mixed = true;
    };
    double open = 0.5;
    for (auto run = std::ranges::upper_bound(runs, from * grid_.cell, {}, &Run::to);
         run != runs.end() && run->from < (from + 0.5) * grid_.cell; ++run) {
        const double length = std::min(run->to / grid_.cell, from + 0.5) - std::max(run->from / grid_.cell, from);
        // What lies beyond a wall has no part in the link.
        if (scene_.objects[run->object].is_wall() && length > surface_tie) return {central};
        meet(run->object, length);
        open -= length;
    }
    meet(no_object, open);
    // Rounding must not leave it lighter than all that it meets.
    const auto density = [](const MediaMap::Part& part) { return part.fill.density; };
    half.density = std::max(half.density, density(std::ranges::min(spot.parts, {}, density)));
    return half;
}

// Air in a cell whose centre is in water has the pressure of the air beside it. Left in the cell, it would ring on the
// weak links of the water.
void DensityMap::hand_on_light_parts(int x, int y) {
    Spot& spot = at(x, y);
    const double own = 1 / spot.central.fill.density;
    Sum excess;
    double lightest = own;
    for (const MediaMap::Part& part : spot.parts) {
        excess.add(part.fill, part.area * std::max(1 / part.fill.density - own, 0.0));
        lightest = std::max(lightest, 1 / part.fill.density);
    }
    if (lightest == own) return;
    std::array<double, 4> shares{};
    double total = 0;
    double greatest_step = 0;
    for (std::size_t side = 0; side < neighbors.size(); ++side) {
        const Spot& next = at(x + neighbors[side][0], y + neighbors[side][1]);
        const double step = 1 / next.central.fill.density - own;
        if (step <= 0 || next.open == 0) continue;
        // The nearer the surface is to the centre, the more the two cells have one pressure.
        const double link = 2 / (spot.halves[side].density + next.halves[side ^ 1U].density);
        shares[side] = step * next.open * (1 - std::clamp((link - own) / step, 0.0, 1.0));
        total += step * next.open;
        greatest_step = std::max(greatest_step, step);
    }
    for (std::size_t side = 0; side < neighbors.size(); ++side) {
        if (shares[side] == 0) continue;
        const double share = shares[side] / total * std::min(greatest_step / (lightest - own), 1.0);
        at(x + neighbors[side][0], y + neighbors[side][1]).gained.add(excess, share);
        spot.gained.add(excess, -share * std::max(spot.open, 0.5) / spot.open);
    }
}

void DensityMap::finish(Spot& spot) {
    spot.fill = spot.central.fill;
    if (spot.parts.size() < 2 && spot.gained.lightness == 0) return;
    Sum sum;
    for (const MediaMap::Part& part : spot.parts) sum.add(part.fill, part.area / part.fill.density);
    // A sliver's mass is mostly borrowed, and would multiply all that it is given.
    sum.add(spot.gained, spot.open / std::max(spot.open, 0.5));
    spot.fill = {.index_squared = sum.mass / sum.lightness,
                 .damping = std::max(sum.damping / sum.mass, 0.0),
                 .attenuation = std::max(sum.attenuation / sum.mass, 0.0),
                 .density = spot.open / sum.lightness};
}

double DensityMap::lightness(int i, int j, std::size_t side) const {
    const Spot& here = spot(i, j);
    const Spot& there = spot(i + neighbors[side][0], j + neighbors[side][1]);
    if (&here == &there) return 1 / here.fill.density;  // along a layer, or to a ghost cell
    const Half near = here.halves[side];
    const Half far = there.halves[side ^ 1U];
    const double along = 2 / (near.density + far.density);
    if (near.mixed || far.mixed || here.central.object != there.central.object) return along;
    // A link that runs beside a surface is as broad as its two cells are, if both are broader or narrower than others.
    const double a = here.central.fill.density / here.fill.density;
    const double b = there.central.fill.density / there.fill.density;
    return along * std::clamp(1.0, std::min(a, b), std::max(a, b));
}

}  // namespace wavetank
