#include "sim/grid/linings.hpp"

#include <algorithm>

#include "sim/grid/wall_map.hpp"

namespace wavetank {
namespace {

constexpr int lining_lines = 4;  // in each cell

/// Where a line leaves an object.
struct WallFace {
    double water;  ///< just outside it, in cells
    int object;
    std::size_t forwards;  ///< 1 if the object lies ahead of that
};

/// Those of one line, but not where two walls meet.
std::vector<WallFace> surfaces_on(const Runs& runs, const Scene& scene, int cells, double cell) {
    const double skin = 2 * WallMap::skin;
    const auto walls_meet = [&](std::size_t n) {
        return n > 0 && n < runs.size() && runs[n].from - runs[n - 1].to < skin * cell &&
               scene.objects[runs[n].object].is_wall() && scene.objects[runs[n - 1].object].is_wall();
    };
    std::vector<WallFace> surfaces;
    for (std::size_t n = 0; n < runs.size(); ++n) {
        // A periodic edge cuts a wall off, and shows that end to the far side.
        const double from = std::max(runs[n].from / cell, 0.0);
        const double to = std::min<double>(runs[n].to / cell, cells);
        if (from > to) continue;
        if (from == 0 || !walls_meet(n)) surfaces.push_back({from - skin, runs[n].object, 1});
        if (to == cells || !walls_meet(n + 1)) surfaces.push_back({to + skin, runs[n].object, 0});
    }
    return surfaces;
}

}  // namespace

Linings::Linings(const Painting& painting, const Scene& scene, const Grid& grid, Rect window) : grid_(grid) {
    for (const Object& object : scene.objects) admittances_.push_back(is_lined(object) ? admittance_of(object) : 0);
    add_crossings(painting, scene, Lines::Kind::rows, window.y0 - 1, window.y1 + 1);
    add_crossings(painting, scene, Lines::Kind::columns, window.x0 - 1, window.x1 + 1);
    std::ranges::stable_sort(crossings_, {}, &Crossing::cell);
}

void Linings::add_crossings(const Painting& painting, const Scene& scene, Lines::Kind kind, int low, int high) {
    const bool rows = kind == Lines::Kind::rows;
    const Axis& along = rows ? grid_.x : grid_.y;
    const Axis& across = rows ? grid_.y : grid_.x;
    const bool wraps = across.periodic() && (low < 0 || high > across.cells);
    const int first = wraps ? 0 : across.in_tank(low);
    const int count = (wraps ? across.cells : across.in_tank(high - 1) + 1 - first) * lining_lines;
    const double step = grid_.cell / lining_lines;
    const std::vector<Runs> lines = painting.scan({kind, first * grid_.cell + step / 2, step, count});
    for (int line = 0; line < count; ++line) {
        for (const WallFace& surface : surfaces_on(lines[line], scene, along.cells, grid_.cell)) {
            const bool outside = !along.periodic() && (surface.water < 0 || surface.water >= along.cells);
            if (outside || admittances_[surface.object] == 0) continue;
            Place cell{(static_cast<int>(std::floor(surface.water)) + along.cells) % along.cells,
                       first + line / lining_lines};
            if (!rows) std::swap(cell[0], cell[1]);
            crossings_.push_back({cell, surface.object, (rows ? 0U : 2U) + surface.forwards});
        }
    }
}

Linings::Faces Linings::at(int i, int j) const {
    const Axis::Image x = grid_.x.image(i);
    const Axis::Image y = grid_.y.image(j);
    if (x.reflected || y.reflected) return {};
    const Place cell{grid_.x.in_tank(x.cell), grid_.y.in_tank(y.cell)};
    // A layer continues the walls along its normal, so no surface in it faces that way.
    const std::array in_layer{cell[0] != x.cell - grid_.x.before, cell[1] != y.cell - grid_.y.before};
    const auto found = std::ranges::equal_range(crossings_, cell, {}, &Crossing::cell);
    Faces faces{};
    for (const Crossing& crossing : found) {
        // The counts along the two axes are the two shadows of that wall's surface, and so give its slope.
        std::array<double, 2> shadows{};
        for (const Crossing& other : found)
            shadows[other.side / 2] += other.object == crossing.object && !in_layer[other.side / 2] ? 1 : 0;
        if (in_layer[crossing.side / 2]) continue;
        const double facing = shadows[crossing.side / 2] / std::hypot(shadows[0], shadows[1]);
        faces[crossing.side] += admittances_[crossing.object] * facing / lining_lines;
    }
    return faces;
}

}  // namespace wavetank
