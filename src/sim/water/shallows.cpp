#include "sim/water/shallows.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/waves/wave.hpp"

namespace wavetank {
namespace {

/// The phase speed of the usual wave over a depth in cells, as a share of that in deep water.
float speed_share(const Sea& sea, double depth) {
    return static_cast<float>(
        std::sqrt(std::tanh(sea.usual_wavenumber * std::clamp(depth, 0.0, sea.columns->design().deepest))));
}

/// The speed of the usual wave on each cell, over that in the tank's open or deepest water. It is 0 in a wall.
Patch relative_speeds(const Problem& problem, Rect rect) {
    Patch speeds(rect);
    const float top = problem.sea ? speed_share(*problem.sea, infinity) : 1;
    float depth = 0;
    float speed = 0;
    for_each_cell(rect, [&](int i, int j) {
        const Cell cell = problem.level(i, j, 0);
        if (cell.is_wall()) return;
        if (!problem.sea) {
            speed = static_cast<float>(cell.courant / problem.courant);
        } else if (const float here = problem.sea->depth(i, j); here != std::exchange(depth, here)) {
            speed = speed_share(*problem.sea, depth) / top;
        }
        speeds.at(i, j) = speed;
    });
    return speeds;
}

float greatest_in(const Patch& patch, Rect rect) {
    float greatest = 0;
    for_each_cell(rect.clipped(patch.rect), [&](int i, int j) { greatest = std::max(greatest, patch.at(i, j)); });
    return greatest;
}

/// The relative speed of the water that a cell of the new grid has its velocity from.
float former_speed(const Patch& speeds, const Grid& before, const Grid& after, int i, int j) {
    if (before.x == after.x && before.y == after.y && before.cell == after.cell && speeds.at(i, j) > 0)
        return speeds.at(i, j);
    const Vec2 place = before.place(after.center(i, j));
    const auto x = static_cast<int>(std::clamp<double>(std::floor(place.x), 0, before.x.total()));
    const auto y = static_cast<int>(std::clamp<double>(std::floor(place.y), 0, before.y.total()));
    const float near =
        greatest_in(speeds, Rect{x, y, x + 2, y + 2}.grown(speeds.rect.contains(x, y) && speeds.at(x, y) > 0 ? 0 : 1));
    return near > 0 ? near : 1;
}

}  // namespace

void slow_over_shallows(Solver& solver, const Problem& before, const Problem& after, Rect rect,
                        const Patch* old_velocity) {
    const double pace = after.step_length_ratio(before);
    const bool same_grid = before.grid.cell == after.grid.cell && before.grid.all() == after.grid.all();
    const Patch was = relative_speeds(before, same_grid ? rect : before.grid.all());
    const Patch now = relative_speeds(after, rect);
    // All of the surface has been paced as the deepest water was, so where that slowed and this did not, it catches up.
    const float most = before.sea && same_grid
                           ? std::max(speed_share(*before.sea, infinity) / speed_share(*after.sea, infinity), 1.0F)
                           : 1;
    const Patch u = solver.read(Plane::current, rect);
    Patch p = solver.read(Plane::past, rect);
    PmlState pml = pml_state_for(solver, after, rect);
    double momentum = 0;
    double room = 0;
    bool changed = false;
    for_each_cell(rect, [&](int i, int j) {
        if (now.at(i, j) == 0) return;
        const double mass = 1 / mobility(after.level(i, j, 0));
        const float velocity = u.at(i, j) - p.at(i, j);
        const float share = std::min(now.at(i, j) / former_speed(was, before.grid, after.grid, i, j), most);
        float change = (share - 1) * velocity;
        if (old_velocity != nullptr && was.at(i, j) > 0) {
            const auto added = static_cast<float>(velocity - pace * old_velocity->at(i, j));
            if (std::abs(added) > 1e-4F * std::abs(velocity))
                change += share * added * (now.at(i, j) / greatest_in(now, Rect{i, j, i + 1, j + 1}.grown(2)) - 1);
        }
        p.at(i, j) -= change;
        changed = changed || change != 0;
        if (!after.grid.tank().contains(i, j)) return filter_impulse(after, pml, i, j, change * mass);
        momentum += change * mass;
        room += mass * now.at(i, j) * now.at(i, j);
    });
    if (!changed) return;
    // A net push would shift the level, so it is given back, mostly to the deep water.
    for_each_cell(rect.clipped(after.grid.tank()), [&](int i, int j) {
        if (now.at(i, j) > 0) p.at(i, j) += static_cast<float>(momentum * now.at(i, j) * now.at(i, j) / room);
    });
    solver.write(Plane::past, p);
    if (!pml.empty()) solver.set_pml_state(pml);
}

}  // namespace wavetank
