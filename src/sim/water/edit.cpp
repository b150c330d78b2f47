#include "sim/water/edit.hpp"

#include <algorithm>
#include <utility>

#include "sim/memory.hpp"
#include "sim/water/balance.hpp"
#include "sim/water/layers.hpp"
#include "sim/water/shallows.hpp"

namespace wavetank {
namespace {

/// In cells, beyond the tiles that change. It holds all that carry_wave() touches.
constexpr int balance_reach = 20;

bool same_bonds(const SeaTile& a, const SeaTile& b) {
    for (int number = 0; number < tile_side && (a.bed != b.bed || a.flat != b.flat); ++number) {
        const BedRow* one = a.row(number);
        const BedRow* other = b.row(number);
        if (one == nullptr || other == nullptr || one->links != other->links || one->coupling != other->coupling)
            return false;
        if (!a.bed && !b.bed) break;
    }
    return true;
}

/// The cells whose levels an edit puts out of balance, and some way round them.
Rect cells_upset(const Problem& before, const Problem& after) {
    const Grid& grid = after.grid;
    if (before.sea->columns != after.sea->columns) return grid.all();
    Rect rect;
    for_each_cell({0, 0, grid.x.tiles(), grid.y.tiles()}, [&](int column, int row) {
        if (!same_bonds(before.sea->tile(column, row), after.sea->tile(column, row)))
            rect = rect.joined(grid.tile(column, row));
    });
    if (rect.empty()) return rect;
    rect = rect.grown(balance_reach);
    const auto fit = [](const Axis& axis, int& low, int& high) {
        if (!axis.periodic() || (low >= 2 && high <= axis.total() - 2)) return;
        low = 0;
        high = axis.total();
    };
    fit(grid.x, rect.x0, rect.x1);
    fit(grid.y, rect.y0, rect.y1);
    return rect.clipped(grid.all());
}

/// The displacement or the velocity of the levels on some cells, and one cell more.
class LevelMotion {
public:
    LevelMotion(Solver& solver, const Problem& problem, Rect rect, bool velocity)
        : velocity_(velocity),
          surface_(read(solver, problem, 0, rect.grown(2))),
          pressures_(rect.grown(1)),
          forces_(rect) {
        for (int level = 1; level < water_levels; ++level)
            pressures_[level] = read(solver, problem, level, rect.grown(1));
        pressures_[0] = surface_pressure(problem, surface_);
        find_forces(*problem.sea, pressures_, forces_, 1);
    }

    [[nodiscard]] const Levels& pressures() const { return pressures_; }
    [[nodiscard]] const Patch& values(int level) const { return level == 0 ? surface_ : pressures_[level]; }

    /// Under the solver's new surface, finds the levels that have the acceleration that they had. So an edit that
    /// changes little does little.
    void follow(Solver& solver, const Problem& before, const Problem& after) {
        const Rect rect = forces_.rect();
        const auto pace = static_cast<float>(velocity_ ? after.step_length_ratio(before) : 1);
        surface_ = read(solver, after, 0, rect.grown(2));
        pressures_[0] = surface_pressure(after, surface_);
        for_each_cell(rect, [&](int i, int j) {
            const BedRow* was = before.sea->row(i, j);
            const BedRow* now = after.sea->row(i, j);
            for (int level = 1; level < water_levels; ++level) {
                const float old_push = was != nullptr ? was->push[level][i % tile_side] : 0;
                const float push = now != nullptr ? now->push[level][i % tile_side] : 0;
                float& pressure = pressures_[level].at(i, j);
                pressure = old_push == 0 ? pressures_[0].at(i, j) : pace * pressure;
                if (push == 0) pressure = 0;
                forces_[level].at(i, j) *= push == 0 ? 0 : pace * std::min(old_push / push, 1.0F);
            }
        });
        for (int level = 1; level < water_levels; ++level) fill_images(after.grid, pressures_[level]);
        balance(after, pressures_, std::move(forces_));
    }

private:
    [[nodiscard]] Patch read(Solver& solver, const Problem& problem, int level, Rect rect) const {
        Patch u = read_with_images(solver, problem.grid, Plane::current.at(level), rect);
        if (!velocity_) return u;
        const Patch p = read_with_images(solver, problem.grid, Plane::past.at(level), rect);
        std::ranges::transform(u.values, p.values, u.values.begin(), std::minus{});
        return u;
    }

    bool velocity_;
    Patch surface_;
    Levels pressures_;
    Levels forces_;
};

/// The energy of Totals on the cells that lie in a PML. It is only a guide there, because the filters hold energy too.
double energy_in_pml(const Problem& problem, const LevelMotion& displacement, const LevelMotion& velocity) {
    const Levels& now = displacement.pressures();
    const Levels& change = velocity.pressures();
    double twice = 0;
    const auto add = [&](const BedRow& row, int lane, int level, int i, int j) {
        const auto strain = [&](int other, int x, int y) {
            const double gap = now[other].at(x, y) - now[level].at(i, j);
            return gap * (gap - (change[other].at(x, y) - change[level].at(i, j)));
        };
        twice += (1 - row.loss[level][lane] / 2.0) / row.push[level][lane] * velocity.values(level).at(i, j) *
                 change[level].at(i, j);
        for (std::size_t side = 0; side < neighbors.size(); ++side)
            twice += row.links[level][side][lane] * strain(level, i + neighbors[side][0], j + neighbors[side][1]) / 2;
        if (level + 1 < water_levels) twice += row.coupling[level][lane] * strain(level + 1, i, j);
    };
    for_each_stretch(*problem.sea, now.rect().grown(-1), [&](const BedRow& row, int lane, int i, int j, int count) {
        for (int n = 0; n < count; ++n) {
            if (problem.grid.tank().contains(i + n, j) || row.push[0][lane + n] == 0) continue;
            for (int level = 0; level < water_levels; ++level) add(row, lane + n, level, i + n, j);
        }
    });
    return problem.sea->energy_scale * twice / 2;
}

}  // namespace

Work carry_water(Solver& solver, const Problem& before, const std::shared_ptr<const Problem>& after) {
    const Rect rect = cells_upset(before, *after);
    if (rect.empty()) {
        solver.load(after);
        return {};
    }
    if (rect == after->grid.all()) require_memory(after->grid, 8 * water_levels);
    LevelMotion displacement(solver, before, rect, false);
    LevelMotion velocity(solver, before, rect, true);
    const Energy old{solver.totals(0).energy, energy_in_pml(before, displacement, velocity)};
    thin_pml_memory(solver, before, *after, rect);
    carry_wave(solver, before, after);
    slow_over_shallows(solver, before, *after, rect, &velocity.values(0));
    displacement.follow(solver, before, *after);
    velocity.follow(solver, before, *after);
    for (int level = 1; level < water_levels; ++level) {
        Patch values(rect);
        for_each_cell(rect, [&](int i, int j) { values.at(i, j) = displacement.values(level).at(i, j); });
        solver.write(Plane::current.at(level), values);
        for_each_cell(rect, [&](int i, int j) { values.at(i, j) -= velocity.values(level).at(i, j); });
        solver.write(Plane::past.at(level), values);
    }
    calm_pml(solver, before, *after, rect, balance_reach);
    return work_between(old, {solver.totals(0).energy, energy_in_pml(*after, displacement, velocity)});
}

Work regrid_water(Solver& source, const Problem& before, Solver& target, const Problem& after,
                  std::span<const HullPose> hulls) {
    regrid_wave(source, before, target, after, false);
    if (after.sea) {
        slow_over_shallows(target, before, after, after.grid.all(), nullptr);
        start_levels(target, after, hulls);
    }
    return {target.totals(0).energy - source.totals(0).energy};
}

}  // namespace wavetank
