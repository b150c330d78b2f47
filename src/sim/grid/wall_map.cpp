#include "sim/grid/wall_map.hpp"

#include <algorithm>
#include <utility>

#include "sim/grid/problem.hpp"

namespace wavetank {
namespace {

/// A wall nearer than this to a cell's centre is moved to this distance, in cells.
constexpr double least_gap = 1e-3;

/// A fixed wall with an absorption is an absorbing one that yields more than the water does.
Material bearing_of(const Object& wall) {
    return wall.material == Material::fixed && wall.absorption > 0 ? Material::absorbing : wall.material;
}

}  // namespace

double admittance_of(const Object& wall) {
    if (wall.material == Material::absorbing || wall.absorption == 0) return 1;
    const double hard = wall.absorption / std::pow(1 + std::sqrt(1 - wall.absorption), 2);
    return wall.material == Material::fixed ? 1 / std::max(hard, 1e-9) : hard;
}

WallMap::Direction::Direction(const Painting& painting, std::span<const Object> objects, const Grid& grid,
                              Lines::Kind kind, int low, int high)
    : along(kind == Lines::Kind::rows ? grid.x : grid.y), across(kind == Lines::Kind::rows ? grid.y : grid.x) {
    first = across.periodic() ? 0 : across.in_tank(low - reach);
    const int last = across.periodic() ? across.cells - 1 : across.in_tank(high + reach);
    // A layer continues the tank's outermost cells, so at such an edge nothing beyond their centres counts.
    const double begin = along.before > 0 ? 0 : -0.5;
    const double end = along.cells - (along.after > 0 ? 1 : 0.5);
    const double inset = along.periodic() ? 2 * skin : 0;
    for (const Runs& runs : painting.scan({kind, (first + 0.5) * grid.cell, grid.cell, last - first + 1})) {
        Line walls;
        for (const Run& run : runs) {
            const double from = run.from / grid.cell - 0.5 - skin;
            const double to = run.to / grid.cell - 0.5 + skin;
            if (!objects[run.object].is_wall() || to < begin - inset || from > end + inset) continue;
            walls.push_back({std::clamp(from, begin, end), std::clamp(to, begin, end), bearing_of(objects[run.object]),
                             static_cast<float>(admittance_of(objects[run.object]))});
        }
        Line& all = lines.emplace_back();
        for (int turn = along.periodic() ? -1 : 0; turn <= (along.periodic() ? 1 : 0); ++turn) {
            const double shift = turn * along.cells;
            for (const Interval& wall : walls)
                all.push_back({wall.from + shift, wall.to + shift, wall.material, wall.admittance});
        }
    }
}

void WallMap::Direction::look(Axis::Image image, const Line& walls, std::size_t low_side, Site& site) const {
    const int place = along.in_tank(image.cell);
    const auto ahead = std::ranges::lower_bound(walls, place, {}, &Interval::to);
    if (ahead != walls.end() && ahead->from <= place) {
        site.wall = true;
        site.material = ahead->material;
    }
    if (site.wall || place != image.cell - along.before) return;  // nothing cuts a link that leads through a layer
    const auto note = [&](bool forwards, double gap, const Interval& wall) {
        if (gap > 1) return;
        const std::size_t side = low_side + (forwards != image.reflected ? 1 : 0);
        site.gap[side] = gap + skin;
        site.beyond[side] = wall.material;
        if (wall.material == Material::absorbing) site.admittance = wall.admittance;
    };
    if (ahead != walls.end()) note(true, ahead->from - place, *ahead);
    if (ahead != walls.begin()) note(false, place - std::prev(ahead)->to, *std::prev(ahead));
}

WallMap::Cover WallMap::Direction::cover(int low, int high, int first_line, int end_line) const {
    const double from = (along.periodic() ? low : along.in_tank(low)) - reach;
    const double to = (along.periodic() ? high - 1 : along.in_tank(high - 1)) + reach;
    bool some = false;
    bool all = true;
    for (int cell = first_line - reach; cell < end_line + reach; ++cell) {
        const Line& walls = line(cell);
        const auto wall = std::ranges::lower_bound(walls, from, {}, &Interval::to);
        const bool meets = wall != walls.end() && wall->from <= to;
        some = some || meets;
        all = all && meets && wall->from <= std::max(from, 0.0) && wall->to >= std::min(to, along.cells - 1.0);
        if (some && !all) return Cover::part;
    }
    return all ? Cover::all : Cover::none;
}

WallMap::WallMap(const Painting& painting, std::span<const Object> objects, const Grid& grid, Rect window)
    : rows_(painting, objects, grid, Lines::Kind::rows, window.y0, window.y1),
      columns_(painting, objects, grid, Lines::Kind::columns, window.x0, window.x1) {}

std::vector<WallMap::Site> WallMap::sites(Rect rect) const {
    std::vector<std::pair<Axis::Image, const Line*>> columns;
    columns.reserve(rect.width());
    for (int i = rect.x0; i < rect.x1; ++i) columns.emplace_back(rows_.along.image(i), &columns_.line(i));
    std::vector<Site> result;
    result.reserve(rect.area());
    for (int j = rect.y0; j < rect.y1; ++j) {
        const Axis::Image y = columns_.along.image(j);
        const Line& row = rows_.line(j);
        for (const auto& [x, column] : columns) {
            Site& site = result.emplace_back();
            rows_.look(x, row, 0, site);
            columns_.look(y, *column, 2, site);
        }
    }
    return result;
}

WallMap::Cover WallMap::cover(Rect rect) const {
    const Cover by_rows = rows_.cover(rect.x0, rect.x1, rect.y0, rect.y1);
    if (by_rows != Cover::none) return by_rows;
    return columns_.cover(rect.y0, rect.y1, rect.x0, rect.x1) == Cover::none ? Cover::none : Cover::part;
}

std::optional<Surroundings::Cut> Surroundings::cut(int i, int j, std::size_t side) const {
    const WallMap::Site& here = site(i, j);
    if (here.gap[side] < infinity) return Cut{std::max(here.gap[side], least_gap), here.beyond[side]};
    const WallMap::Site& there = site(i + neighbors[side][0], j + neighbors[side][1]);
    if (there.wall) return Cut{1, there.material};
    if (there.gap[side ^ 1U] < infinity) return Cut{1, there.beyond[side ^ 1U]};
    return std::nullopt;
}

bool Surroundings::absorbs(int i, int j) const {
    for (std::size_t side = 0; side < neighbors.size() && !site(i, j).wall; ++side) {
        const auto wall = cut(i, j, side);
        if (wall && wall->material == Material::absorbing) return true;
    }
    return false;
}

}  // namespace wavetank
