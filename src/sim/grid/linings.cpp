#include "sim/grid/linings.hpp"

#include <algorithm>

#include "sim/grid/wall_map.hpp"

namespace wavetank {
namespace {

constexpr int lining_lines = 4;  // in each cell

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
    const double skin = 2 * WallMap::skin;
    for (int line = 0; line < count; ++line) {
        const Runs& runs = lines[line];
        const auto walls_meet = [&](std::size_t n) {
            return n > 0 && n < runs.size() && runs[n].from - runs[n - 1].to < skin * grid_.cell &&
                   scene.objects[runs[n].object].is_wall() && scene.objects[runs[n - 1].object].is_wall();
        };
        const auto add = [&](double water, int object, std::size_t forwards) {
            if (!along.periodic() && (water < 0 || water >= along.cells)) return;
            Place cell{(static_cast<int>(std::floor(water)) + along.cells) % along.cells, first + line / lining_lines};
            if (!rows) std::swap(cell[0], cell[1]);
            crossings_.push_back({cell, object, (rows ? 0U : 2U) + forwards});
        };
        for (std::size_t n = 0; n < runs.size(); ++n) {
            // A periodic edge cuts a wall off, and shows that end to the far side.
            const double from = std::max(runs[n].from / grid_.cell, 0.0);
            const double to = std::min<double>(runs[n].to / grid_.cell, along.cells);
            if (admittances_[runs[n].object] == 0 || from > to) continue;
            if (from == 0 || !walls_meet(n)) add(from - skin, runs[n].object, 1);
            if (to == along.cells || !walls_meet(n + 1)) add(to + skin, runs[n].object, 0);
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
