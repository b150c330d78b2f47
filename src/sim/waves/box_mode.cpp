#include "sim/waves/box_mode.hpp"

#include <algorithm>
#include <cmath>

#include "sim/grid/shore.hpp"

namespace wavetank {

void add_box_mode(Solver& solver, const Problem& problem, const Object& box) {
    const Grid& grid = problem.grid;
    const double wall = box.outline ? std::max(box.thickness, grid.cell) : 0;
    const Vec2 room = box.size - Vec2{wall, wall};
    if (room.x <= 0 || room.y <= 0) return;
    const Vec2 turn = direction(radians(-box.angle));
    const auto wave = [&](double half_waves, double share) {
        return box.material == Material::fixed && !problem.sea ? std::sin(pi * half_waves * share)
                                                               : std::cos(pi * half_waves * share);
    };
    const Vec2 reach = Vec2{std::abs(turn.x) * room.x + std::abs(turn.y) * room.y,
                            std::abs(turn.y) * room.x + std::abs(turn.x) * room.y} /
                       2;
    const Vec2 low = grid.place(box.center - reach);
    const Vec2 high = grid.place(box.center + reach);
    const auto cell = [](double place) { return static_cast<int>(std::clamp<double>(place, 0, 2 * max_grid_side)); };
    const Rect rect = Rect{cell(low.x), cell(low.y), cell(high.x) + 1, cell(high.y) + 1}.grown(1).clipped(grid.tank());
    if (rect.empty()) return;
    const auto height = [&](int i, int j) {
        const Vec2 offset = rotated(grid.center(i, j) - box.center, turn);
        const Vec2 share{offset.x / room.x + 0.5, offset.y / room.y + 0.5};
        if (std::min(share.x, share.y) < 0 || std::max(share.x, share.y) > 1) return 0.0;
        const auto mode = [&](Vec2 count) { return wave(count.x, share.x) * wave(count.y, share.y); };
        const double second = box.second_mode == Vec2{} ? 0 : mode(box.second_mode);
        return box.mode_amplitude * (mode(box.mode) + second);
    };
    for (const Rect band : rect.bands()) {
        Patch u(band);
        for_each_cell(band, [&](int i, int j) {
            if (!problem.cell(i, j).is_wall()) u.at(i, j) = static_cast<float>(continued(problem, i, j, height));
        });
        solver.add(Plane::current, u);
    }
}

}  // namespace wavetank
