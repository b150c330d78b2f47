#include "sim/waves/momentum.hpp"

#include <algorithm>
#include <utility>

namespace wavetank {
namespace {

/// Enough to leave no sawtooth.
constexpr int spreading_passes = 4;
/// In cells. A wall that covers more at once must not squeeze all of that water's momentum into what is left.
constexpr int deepest_cover = 6;

/// Σ 2g·m·u is part of the momentum that the step conserves, and this is its 2g·m.
float friction_of(const Cell& cell) {
    return cell.is_wall() ? 0 : 2 * cell.loss / ((2 - cell.loss) * cell.stiffness);
}

/// The cell's part of that momentum, m·((1 + g)·(u − p) + 2g·p), with the velocity centred.
float momentum_of(const Wave& wave, const Problem& problem, int i, int j) {
    const Cell cell = problem.cell(i, j);
    if (cell.is_wall()) return 0;
    const float velocity_dt = wave.velocity_dt.at(i, j);
    if (cell.loss == 0) return velocity_dt / cell.stiffness;
    const double d = velocity_dt - half_acceleration(problem, wave.u, wave.pml, i, j);
    return static_cast<float>(velocity_dt / cell.stiffness + friction_of(cell) * (wave.u.at(i, j) - d / 2));
}

/// The square root of what a change of medium multiplies a cell's mass by.
float mass_root(const Cell& was, const Cell& now) {
    return was.courant / now.courant * std::sqrt(was.density / now.density);
}

/// Visits the cells of `rect` that a cell is linked to.
template <class Visit>
void each_link(const Problem& problem, Rect rect, Place place, Visit visit) {
    const Cell cell = problem.cell(place[0], place[1]);
    for (std::size_t side = 0; side < neighbors.size() && !cell.is_wall(); ++side) {
        const Axis::Image x = problem.grid.x.image(place[0] + neighbors[side][0]);
        const Axis::Image y = problem.grid.y.image(place[1] + neighbors[side][1]);
        if (cell.links[side] > 0 && !x.reflected && !y.reflected && rect.contains(x.cell, y.cell)) {
            visit(Place{x.cell, y.cell}, cell.links[side]);
        }
    }
}

/// Hands the momentum of cells whose water is gone to the nearest that it was linked to. `lost` is 1 on those cells.
void hand_on(Patch& momentum, Patch lost, const Problem& before) {
    std::vector<std::pair<Place, Place>> heirs;
    for_each_cell(lost.rect, [&](int i, int j) {
        if (lost.at(i, j) != 1) return;
        each_link(before, lost.rect, {i, j}, [&](Place next, float) {
            if (lost.at(next[0], next[1]) == 0 && std::exchange(lost.at(i, j), 2) == 1)
                heirs.emplace_back(Place{i, j}, next);
        });
    });
    std::size_t first = 0;
    for (int ring = 1; ring < deepest_cover; ++ring) {
        for (const std::size_t end = heirs.size(); first < end; ++first) {
            const Place from = heirs[first].first;
            each_link(before, lost.rect, from, [&](Place next, float) {
                if (lost.at(next[0], next[1]) != 1) return;
                lost.at(next[0], next[1]) = 2;
                heirs.emplace_back(next, from);
            });
        }
    }
    for (std::size_t n = heirs.size(); n-- > 0;) {
        const auto [from, to] = heirs[n];
        momentum.at(to[0], to[1]) += momentum.at(from[0], from[1]);
    }
    for_each_cell(lost.rect, [&](int i, int j) {
        if (lost.at(i, j) != 0) momentum.at(i, j) = 0;
    });
}

/// Shares each cell's momentum with its neighbours by their masses, so that a sliver of water is not shot away.
Patch spread(const Patch& momentum, const Problem& problem) {
    Patch result(momentum.rect);
    for_each_cell(momentum.rect, [&](int i, int j) {
        if (momentum.at(i, j) == 0) return;
        std::array<std::pair<Place, float>, 5> shares{{{{i, j}, 1 / problem.cell(i, j).stiffness}}};
        std::size_t count = 1;
        float total = shares[0].second;
        each_link(problem, momentum.rect, {i, j}, [&](Place next, float link) {
            const Cell cell = problem.cell(next[0], next[1]);
            const float heavier = std::max(cell.density, problem.cell(i, j).density);  // which the link is divided by
            shares[count] = {next, link * heavier / cell.stiffness};
            total += shares[count++].second;
        });
        for (const auto& [place, share] : std::span(shares).first(count)) {
            result.at(place[0], place[1]) += momentum.at(i, j) * (share / total);
        }
    });
    return result;
}

/// Evens out a velocity, keeping its momentum, so that it sets no light cell ringing.
Patch diffused(const Patch& velocity, const Problem& problem) {
    Patch result = velocity;
    for_each_cell(velocity.rect, [&](int i, int j) {
        const float here = velocity.at(i, j);
        if (here == 0) return;
        each_link(problem, velocity.rect, {i, j}, [&](Place next, float link) {
            result.at(i, j) -= static_cast<float>(link * here * mobility(problem.cell(i, j)) / 4);
            result.at(next[0], next[1]) +=
                static_cast<float>(link * here * mobility(problem.cell(next[0], next[1])) / 4);
        });
    });
    return result;
}

/// Visits each set of linked cells of water in `rect`.
template <class Visit>
void each_pool(const Problem& problem, Rect rect, Visit visit) {
    Patch seen(rect);
    for_each_cell(rect, [&](int i, int j) {
        if (std::exchange(seen.at(i, j), 1) != 0 || problem.cell(i, j).is_wall()) return;
        std::vector<Place> pool{{i, j}};
        for (std::size_t n = 0; n < pool.size(); ++n) {
            each_link(problem, rect, pool[n], [&](Place next, float) {
                if (std::exchange(seen.at(next[0], next[1]), 1) == 0) pool.push_back(next);
            });
        }
        visit(pool);
    });
}

float fastest_of(const Wave& wave) {
    return std::abs(std::ranges::max(wave.velocity_dt.values, {}, [](float value) { return std::abs(value); }));
}

/// Still water is owed nothing for the friction that it has lost, however high it stands. Nor is a pocket that is too
/// small to take what it is owed without outrunning the wave.
void settle_debts(Patch& owed, const Patch& lost_friction, const Wave& wave, const Problem& problem) {
    const double fastest = fastest_of(wave);
    each_pool(problem, owed.rect, [&](const std::vector<Place>& pool) {
        double level = 0;
        for (const auto [i, j] : pool) level += wave.u.at(i, j);
        level /= static_cast<double>(pool.size());
        double total = 0;
        double mass = 0;
        for (const auto [i, j] : pool) {
            total += owed.at(i, j) -= static_cast<float>(lost_friction.at(i, j) * level);
            mass += 1 / mobility(problem.cell(i, j));
        }
        if (std::abs(total) <= fastest * mass / 2) return;
        for (const auto [i, j] : pool) owed.at(i, j) = 0;
    });
}

/// The tip of a wedge inherits from all the water that a wall has covered round it, and would shoot up. What a cell
/// gains beyond the wave's own top speed goes evenly to its whole pool.
void share_excess(Patch& velocity, float fastest, const Problem& problem) {
    if (std::ranges::none_of(velocity.values, [&](float value) { return std::abs(value) > fastest; })) return;
    each_pool(problem, velocity.rect, [&](const std::vector<Place>& pool) {
        double excess = 0;
        double mass = 0;
        for (const auto [i, j] : pool) {
            const float wanted = velocity.at(i, j);
            velocity.at(i, j) = std::clamp(wanted, -fastest, fastest);
            excess += (wanted - velocity.at(i, j)) / mobility(problem.cell(i, j));
            mass += 1 / mobility(problem.cell(i, j));
        }
        for (const auto [i, j] : pool) velocity.at(i, j) += static_cast<float>(excess / mass);
    });
}

/// The tank's part of a wave, less the two rings round it that an edit leaves alone.
Rect inner_cells(const Grid& grid, Rect rect) {
    const Rect all = grid.all();
    return Rect{rect.x0 + (rect.x0 > all.x0 ? 2 : 0), rect.y0 + (rect.y0 > all.y0 ? 2 : 0),
                rect.x1 - (rect.x1 < all.x1 ? 2 : 0), rect.y1 - (rect.y1 < all.y1 ? 2 : 0)}
        .clipped(grid.tank());
}

}  // namespace

MomentumKeeper::MomentumKeeper(const Wave& wave, const Problem& before)
    : momentum_(inner_cells(before.grid, wave.rect())) {
    for_each_cell(momentum_.rect, [&](int i, int j) { momentum_.at(i, j) = momentum_of(wave, before, i, j); });
}

void stop_coasting(Solver& solver, const Problem& problem, Rect rect) {
    const Rect all = problem.grid.all();
    const Rect tank = problem.grid.tank();
    PmlState pml = pml_state_for(solver, problem, rect);
    if (pml.empty()) return;
    // Left, right, bottom and top, without the corners.
    const std::array<Rect, 4> layers{{{all.x0, tank.y0, tank.x0, tank.y1},
                                      {tank.x1, tank.y0, all.x1, tank.y1},
                                      {tank.x0, all.y0, tank.x1, tank.y0},
                                      {tank.x0, tank.y1, tank.x1, all.y1}}};
    for (std::size_t side = 0; side < layers.size(); ++side) {
        const Rect layer = layers[side];
        if (layer.clipped(rect).empty()) continue;
        const Patch u = solver.read(Plane::current, layer.grown(1));
        const Patch p = solver.read(Plane::past, layer);
        const bool upright = side < 2;
        const Rect lines = upright ? Rect{layer.y0, layer.x0, layer.y1, layer.x1} : layer;
        std::vector<Place> stretch;
        double momentum = 0;
        double mass = 0;
        for_each_cell(lines, [&](int along, int depth) {
            const auto [i, j] = upright ? Place{depth, along} : Place{along, depth};
            const Cell cell = problem.cell(i, j);
            if (cell.is_wall()) return;
            stretch.push_back({i, j});
            mass += 1 / cell.stiffness;
            // The velocity now, not half a step ago: a ripple that flips at every step would pass for a current.
            const double velocity_dt = u.at(i, j) - p.at(i, j) + half_acceleration(problem, u, pml, i, j);
            momentum += velocity_dt / cell.stiffness - filtered_momentum(problem, pml, i, j);
            if (cell.links[upright ? 3 : 1] > 0 && along + 1 < lines.x1) return;
            for (const auto [x, y] : stretch)
                filter_impulse(problem, pml, x, y, momentum / (mass * problem.cell(x, y).stiffness));
            stretch.clear();
            momentum = mass = 0;
        });
    }
    solver.set_pml_state(pml);
}

void MomentumKeeper::restore(Solver& solver, const Wave& wave, const Problem& before, const Problem& after,
                             const std::vector<Place>& wake) const {
    const Rect rect = momentum_.rect;
    if (rect.empty()) return;
    // A medium changes the momentum of its cells on purpose, so only the sum of that is made good, over all of them.
    Patch owed = momentum_;
    Patch friction(rect);
    Patch lost(rect);
    Patch refilled(rect);
    double by_media = 0;
    double refilled_mass = 0;
    for_each_cell(rect, [&](int i, int j) {
        const Cell was = before.cell(i, j);
        const Cell now = after.cell(i, j);
        if (was.is_wall()) return;
        friction.at(i, j) = friction_of(was);
        if (now.is_wall()) {
            lost.at(i, j) = 1;
        } else if (const double ratio = mass_root(was, now); std::abs(ratio - 1) > 1e-6) {
            friction.at(i, j) *= static_cast<float>(ratio * ratio * velocity_factor(was, now, 1));
            by_media += owed.at(i, j);
            by_media -= owed.at(i, j) *= static_cast<float>(ratio * ratio * velocity_factor(was, now, 1));
            refilled_mass += refilled.at(i, j) = static_cast<float>(std::abs(1 - ratio * ratio) / was.stiffness);
            // A cell that has become far denser has too little mass left to take all of its share.
            refilled.at(i, j) *= std::min(4 * was.density / now.density, 1.0F);
        }
    });
    for (const auto [i, j] : wake) {
        if (rect.contains(i, j) && !before.cell(i, j).is_wall()) lost.at(i, j) = 1;
    }
    hand_on(owed, lost, before);
    hand_on(friction, lost, before);
    for_each_cell(rect, [&](int i, int j) {
        const Cell now = after.cell(i, j);
        owed.at(i, j) -= momentum_of(wave, after, i, j);
        friction.at(i, j) -= friction_of(now);
        if (refilled.at(i, j) > 0) owed.at(i, j) += static_cast<float>(by_media * refilled.at(i, j) / refilled_mass);
        if (now.is_wall() || now.pin > 0) owed.at(i, j) = friction.at(i, j) = 0;  // a fixed wall takes any momentum
    });
    settle_debts(owed, friction, wave, after);
    for (int pass = 0; pass < spreading_passes; ++pass) owed = spread(owed, after);
    for_each_cell(rect, [&](int i, int j) { owed.at(i, j) *= static_cast<float>(mobility(after.cell(i, j))); });
    for (int pass = 0; pass < spreading_passes; ++pass) owed = diffused(owed, after);
    if (std::ranges::count(lost.values, 1.0F) > 0) share_excess(owed, fastest_of(wave), after);
    solver.add(Plane::current, owed);
}

}  // namespace wavetank
