#include "sim/grid/water_map.hpp"

#include <algorithm>
#include <cmath>

namespace wavetank {
namespace {

/// A smaller piece that does not hold the centre is left to the cells beside it.
constexpr double least_piece = 0.01;

/// Drops the skin and the rounding, so that a wall along a face leaves whole cells, and sums are exact in any order.
float tidied(double share) {
    constexpr double steps = 1 << 14;
    return static_cast<float>(std::floor(share * steps + 0.5) / steps);
}

Rect transposed(Rect rect) {
    return {rect.y0, rect.x0, rect.y1, rect.x1};
}

/// Sorts intervals, and joins those that meet.
template <class Interval>
void unite(std::vector<Interval>& intervals) {
    if (intervals.size() < 2) return;
    std::ranges::sort(intervals, {}, &Interval::from);
    std::size_t last = 0;
    for (const Interval next : intervals) {
        if (next.from > intervals[last].to) intervals[++last] = next;
        intervals[last].to = std::max(intervals[last].to, next.to);
    }
    intervals.resize(last + 1);
}

}  // namespace

WaterMap::Direction::Direction(const Painting& painting, const Scene& scene, const Grid& grid, Lines::Kind kind,
                               int low, int high)
    : along(kind == Lines::Kind::rows ? grid.x : grid.y), across(kind == Lines::Kind::rows ? grid.y : grid.x) {
    const bool wraps = across.periodic() && (low <= 0 || high >= across.cells);
    first = wraps ? 0 : number(low, 0);
    const int last = wraps ? across.cells * lines_per_cell : number(high, 0);
    const double step = grid.cell / lines_per_cell;
    const std::vector<Runs> scans = painting.scan({kind, first * step, step, last - first + 1});

    // A wall drawn to the top still gets there once the height is rounded up to whole cells.
    const double top = scene.tank.size.y;
    const bool rows = kind == Lines::Kind::rows;
    const Runs at_top = rows && last * step > top ? painting.scan({kind, top, step, 1}).front() : Runs();
    const double rim = rows ? along.cells : std::min<double>(top / grid.cell, along.cells);

    lines.resize(scans.size());
    for (int n = first; n <= last; ++n) {
        Line& line = lines[wraps && n == last ? 0 : n - first];
        add(line, scans[n - first], scene.objects, grid.cell, rim);
        if (n * step > top) add(line, at_top, scene.objects, grid.cell, rim);
    }
}

void WaterMap::Direction::add(Line& line, const Runs& runs, std::span<const Object> objects, double cell,
                              double rim) const {
    // A layer continues the walls that cover the centres of the tank's outermost cells.
    const double begin = along.before > 0 ? 0.5 : 0;
    const double end = along.cells - (along.after > 0 ? 0.5 : 0);
    const int turns = along.periodic() ? 1 : 0;
    const double beyond = along.periodic() ? WallMap::skin : infinity;
    for (const Run& run : runs) {
        Interval wall{run.from / cell - WallMap::skin, run.to / cell + WallMap::skin};
        if (!objects[run.object].is_wall() || wall.to < begin || wall.from > end) continue;
        if (wall.to >= end || (wall.from <= rim && wall.to >= rim)) wall.to = end + beyond;
        if (wall.from <= begin) wall.from = begin - beyond;
        for (int turn = -turns; turn <= turns; ++turn) {
            line.walls.push_back({wall.from + turn * along.cells, wall.to + turn * along.cells});
            if (objects[run.object].material == Material::free) line.free.push_back(line.walls.back());
        }
    }
    unite(line.walls);
    unite(line.free);
}

int WaterMap::Direction::number(int cell, int step) const {
    const int count = across.cells * lines_per_cell;
    const int n = (cell - across.before) * lines_per_cell + step;
    if (across.periodic()) return (n % count + count) % count;
    constexpr int half = lines_per_cell / 2;
    return std::clamp(n, across.before > 0 ? half : 0, count - (across.after > 0 ? half : 0));
}

WallMap::Cover WaterMap::Direction::cover(Rect rect) const {
    const double from = rect.x0 - along.before;
    const double to = rect.x1 - along.before;
    bool some = false;
    bool all = true;
    for (int step = 0; step <= rect.height() * lines_per_cell; ++step) {
        const std::vector<Interval>& free = line(rect.y0, step).free;
        const auto wall = std::ranges::lower_bound(free, from, {}, &Interval::to);
        const bool meets = wall != free.end() && wall->from <= to;
        some = some || meets;
        all = all && meets && wall->from <= from && wall->to >= to;
        if (some && !all) return WallMap::Cover::part;
    }
    return all ? WallMap::Cover::all : WallMap::Cover::none;
}

template <class Mark>
void WaterMap::Direction::mark_surfaces(Rect rect, Mark mark) const {
    const double from = rect.x0 - along.before;
    const double to = rect.x1 - along.before;
    for (int step = 0; step <= rect.height() * lines_per_cell; ++step) {
        const auto mark_ends = [&](const std::vector<Interval>& walls, Surface surface) {
            for (auto wall = std::ranges::lower_bound(walls, from, {}, &Interval::to);
                 wall != walls.end() && wall->from < to; ++wall) {
                for (const double end : {wall->from, wall->to}) {
                    if (end < from || end >= to) continue;
                    const int lane = static_cast<int>(std::floor(end) - from);
                    // A line along a face belongs to two cells.
                    if (step > 0) mark(lane, (step - 1) / lines_per_cell, surface);
                    if (step / lines_per_cell < rect.height()) mark(lane, step / lines_per_cell, surface);
                }
            }
        };
        const Line& here = line(rect.y0, step);
        mark_ends(here.walls, Surface::other);
        mark_ends(here.free, Surface::free);
    }
}

/// The open stretches of the lines in one cell, each with the piece of water that it lies in.
class WaterMap::Lattice {
public:
    Lattice(const WaterMap& map, int i, int j) {
        for (int n = 0; n <= last; ++n) {
            rows_[n] = open_stretches(map.rows_.line(j, n), i - map.rows_.along.before);
            columns_[n] = open_stretches(map.columns_.line(i, n), j - map.columns_.along.before);
        }
        for_each_cell({0, 0, last + 1, last + 1}, [&](int column, int row) {
            const int a = piece_at(rows_[row], column * spacing);
            const int b = piece_at(columns_[column], row * spacing);
            if (a >= 0 && b >= 0) parent_[std::max(a, b)] = std::min(a, b);
        });
        for (Family* family : {&rows_, &columns_}) {
            for (Gaps& gaps : *family) {
                for (int n = 0; n < gaps.count; ++n) gaps.all[n].piece = root(gaps.all[n].piece);
            }
        }
    }

    [[nodiscard]] Water water() const {
        Water result;
        std::array<float, most_stretches> areas{};
        for (int piece = 0; piece < stretches_; ++piece) {
            if (parent_[piece] == piece) areas[piece] = tidied(area(piece));
        }
        result.own = piece_at(rows_[last / 2], 0.5);
        if (result.own >= 0 && is_whole()) areas[result.own] = 1;
        const auto largest = std::ranges::max_element(areas);
        if (result.own < 0 && *largest >= least_piece) result.own = static_cast<int>(largest - areas.begin());
        if (result.own >= 0) result.area = areas[result.own];
        const std::array faces{&columns_.front(), &columns_.back(), &rows_.front(), &rows_.back()};
        for (std::size_t side = 0; side < faces.size(); ++side) {
            Water::Face& face = result.faces[side];
            for (; face.count < faces[side]->count; ++face.count) {
                const Gap& gap = faces[side]->all[face.count];
                face.openings[face.count] = {tidied(gap.from), tidied(gap.to), areas[gap.piece], gap.piece};
            }
        }
        return result;
    }

private:
    static constexpr int last = lines_per_cell;
    static constexpr double spacing = 1.0 / lines_per_cell;
    static constexpr int most_stretches = 2 * (last + 1) * Water::most_openings;

    struct Gap {
        double from;
        double to;
        int piece;
    };
    struct Gaps {
        std::array<Gap, Water::most_openings> all;
        int count;
    };
    using Family = std::array<Gaps, last + 1>;

    Gaps open_stretches(const Line& line, double start) {
        Gaps gaps{};
        auto wall = std::ranges::lower_bound(line.walls, start, {}, &Interval::to);
        double from = 0;
        while (from < 1 && gaps.count < Water::most_openings) {
            const double to = wall == line.walls.end() ? 1 : std::min(wall->from - start, 1.0);
            if (to > from) {
                parent_[stretches_] = stretches_;
                gaps.all[gaps.count++] = {from, to, stretches_++};
            }
            if (wall == line.walls.end()) break;
            from = (wall++)->to - start;
        }
        return gaps;
    }

    [[nodiscard]] int root(int piece) const {
        while (parent_[piece] != piece) piece = parent_[piece];
        return piece;
    }

    [[nodiscard]] int piece_at(const Gaps& gaps, double place) const {
        for (int n = 0; n < gaps.count; ++n) {
            if (gaps.all[n].from <= place && place <= gaps.all[n].to) return root(gaps.all[n].piece);
        }
        return -1;
    }

    /// Whether walls only lie along the faces. Chords would cut off the corners between them.
    [[nodiscard]] bool is_whole() const {
        for (const Family* family : {&rows_, &columns_}) {
            for (int n = 0; n <= last; ++n) {
                const Gaps& gaps = (*family)[n];
                if (gaps.count == 0 ? n % last != 0 : tidied(gaps.all[0].to - gaps.all[0].from) != 1) return false;
            }
        }
        return true;
    }

    /// In each square of the lattice, chords join the piece's stretches of the rim into a polygon.
    [[nodiscard]] double area(int piece) const {
        double twice = 0;
        for_each_cell({0, 0, last, last}, [&](int column, int row) {
            const Vec2 low{column * spacing, row * spacing};
            Vec2 start{-1, -1};
            Vec2 previous;
            const auto follow = [&](const Gaps& gaps, double offset, bool backwards, auto point) {
                for (int n = 0; n < gaps.count; ++n) {
                    const Gap& gap = gaps.all[backwards ? gaps.count - 1 - n : n];
                    const double from = std::max(gap.from - offset, 0.0);
                    const double to = std::min(gap.to - offset, spacing);
                    if (gap.piece != piece || to <= from) continue;
                    const Vec2 a = point(backwards ? to : from);
                    const Vec2 b = point(backwards ? from : to);
                    if (start.x < 0) start = previous = a;
                    twice += cross(previous, a) + cross(a, b);
                    previous = b;
                }
            };
            follow(rows_[row], low.x, false, [](double x) { return Vec2{x, 0}; });
            follow(columns_[column + 1], low.y, false, [](double y) { return Vec2{spacing, y}; });
            follow(rows_[row + 1], low.x, true, [](double x) { return Vec2{x, spacing}; });
            follow(columns_[column], low.y, true, [](double y) { return Vec2{0, y}; });
            twice += cross(previous, start);
        });
        return twice / 2;
    }

    Family rows_{};
    Family columns_{};
    std::array<int, most_stretches> parent_{};  ///< a forest of the stretches that are joined
    int stretches_ = 0;
};

WaterMap::WaterMap(const Painting& painting, const Scene& scene, const Grid& grid, Rect window)
    : rows_(painting, scene, grid, Lines::Kind::rows, window.y0, window.y1),
      columns_(painting, scene, grid, Lines::Kind::columns, window.x0, window.x1) {}

WallMap::Cover WaterMap::cover(Rect rect) const {
    const WallMap::Cover by_rows = rows_.cover(rect);
    return by_rows == WallMap::Cover::part || columns_.cover(transposed(rect)) != by_rows ? WallMap::Cover::part
                                                                                          : by_rows;
}

std::vector<WaterMap::Surface> WaterMap::surfaces(Rect rect) const {
    std::vector<Surface> result(rect.area());
    const auto mark = [&](int column, int row, Surface surface) {
        Surface& known = result[row * rect.width() + column];
        known = std::max(known, surface);
    };
    rows_.mark_surfaces(rect, mark);
    columns_.mark_surfaces(transposed(rect), [&](int row, int column, Surface surface) { mark(column, row, surface); });
    return result;
}

Water WaterMap::water(int i, int j) const {
    return Lattice(*this, rows_.along.image(i).cell, columns_.along.image(j).cell).water();
}

}  // namespace wavetank
