#include "sim/waves/carry.hpp"

#include "sim/waves/flood.hpp"
#include "sim/waves/lightening.hpp"
#include "sim/waves/momentum.hpp"
#include "sim/waves/sawtooth.hpp"
#include "sim/waves/wave.hpp"

namespace wavetank {
namespace {

/// Whether a wave at rest would start to move in the same way. Losses do not come into that.
bool same_forces(const Tile& a, const Tile& b) {
    if (!a.medium || !b.medium) return !a.medium && !b.medium && a.stiffness == b.stiffness;
    if (a.medium == b.medium) return true;
    const bool same_links = a.links && b.links ? *a.links == *b.links : a.links == b.links;
    return same_links && std::ranges::equal(*a.medium, *b.medium, {}, &MediumRow::stiffness, &MediumRow::stiffness);
}

/// Where two problems on one grid differ.
struct Difference {
    Rect bounds;
    std::vector<Place> walls;  ///< the cells that a wall has come to, left or moved beside
    std::size_t flips = 0;     ///< those of them where a link has opened or closed
    Rect pml_flips;            ///< the bounds of those that lie in a PML
    Rect tank;
    bool only_fixed_walls = true;

    Difference(const Problem& before, const Problem& after) : tank(after.grid.tank()) {
        const Grid& grid = after.grid;
        for_each_cell({0, 0, grid.x.tiles(), grid.y.tiles()}, [&](int column, int row) {
            if (same_forces(before.tile(column, row), after.tile(column, row))) return;
            for_each_cell(grid.tile(column, row), [&](int i, int j) {
                compare(before.between_walls(i, j), after.between_walls(i, j), i, j);
                if ((!before.dense && !after.dense) || before.cell(i, j).links == after.cell(i, j).links) return;
                bounds = bounds.joined({i, j, i + 1, j + 1});
            });
        });
    }

    void compare(const Cell& was, const Cell& now, int i, int j) {
        const bool wall =
            was.is_wall() != now.is_wall() || (!now.is_wall() && (was.links != now.links || was.pin != now.pin));
        if (wall) walls.push_back({i, j});
        const auto open = [](float link) { return link > 0; };
        if (wall && (was.is_wall() != now.is_wall() || !std::ranges::equal(was.links, now.links, {}, open, open))) {
            ++flips;
            if (!tank.contains(i, j)) pml_flips = pml_flips.joined({i, j, i + 1, j + 1});
        }
        if (!wall && was.stiffness == now.stiffness) return;
        bounds = bounds.joined({i, j, i + 1, j + 1});
        if (!was.is_wall() && !now.is_wall() && was.pin == 0 && now.pin == 0) only_fixed_walls = false;
    }
};

/// The changed cells, what the filter reaches, a ring whose p follows from that, and a ring that stays as it is.
Rect reach_of(const Grid& grid, Rect changed) {
    Rect rect = changed.grown(SawtoothFilter::reach + 2);
    const auto fit = [](const Axis& axis, int& low, int& high) {
        const bool wraps = axis.periodic() && (low <= 0 || high >= axis.total());
        low = wraps ? 0 : std::max(low, 0);
        high = wraps ? axis.total() : std::min(high, axis.total());
    };
    fit(grid.x, rect.x0, rect.x1);
    fit(grid.y, rect.y0, rect.y1);
    return rect;
}

/// Water is no heavier where its waves are slower.
double carried_velocity(const Problem& after, const Cell& was, const Cell& now, double pace) {
    return after.sea ? pace : velocity_factor(was, now, pace);
}

/// The velocity of each cell of a wave that lies in a PML.
class PmlVelocities {
public:
    PmlVelocities(const Wave& wave, const Grid& grid) {
        if (wave.pml.empty()) return;
        for_each_cell(wave.rect(), [&](int i, int j) {
            if (!grid.tank().contains(i, j)) cells_.emplace_back(Place{i, j}, wave.velocity_dt.at(i, j));
        });
    }

    /// Brings the filters' state into line with the masses, the links and the velocities that an edit has left.
    void follow(Wave& wave, const Problem& before, const Problem& after, const std::vector<Place>& wake) const {
        const double pace = after.step_length_ratio(before);
        // In water, a change of depth alters how fast the usual wave is beside the fastest, and so all momenta alike.
        const double most = std::max(pace / after.fastest_step_ratio(before), 1.0);
        for (const auto& [place, velocity_dt] : cells_) {
            const auto [i, j] = place;
            const Cell was = before.cell(i, j);
            const Cell now = after.cell(i, j);
            const bool wet = !was.is_wall() && !now.is_wall() && !std::ranges::binary_search(wake, place);
            // The filter at the centre remembers the momentum that came across the PML, but not what came along it.
            // So it is scaled down with the cell's momentum, and no further up than that.
            const double ratio = wet ? after.fastest_step_ratio(before) * carried_velocity(after, was, now, pace) *
                                           was.stiffness / now.stiffness
                                     : 0;
            for (int set = 0; set < after.pml_sets(); ++set) {
                const int slot = after.tile(i / tile_side, j / tile_side).pml_slot + set * after.pml_tiles;
                forget(wave.pml[slot][j % tile_side], i % tile_side, was, wet ? now : Cell{}, std::min(ratio, most));
            }
            if (now.is_wall()) continue;
            const double remembered = wet ? velocity_dt / std::max(ratio / most, 1.0) : 0;
            filter_impulse(after, wave.pml, i, j, (wave.velocity_dt.at(i, j) - remembered) / now.stiffness);
        }
    }

private:
    static void forget(PmlRow& psi, int lane, const Cell& was, const Cell& now, double kept_momentum) {
        for (std::size_t side = 0; side < neighbors.size(); ++side) {
            // A link that narrows passes less of the flux that its filter remembers.
            const float kept = now.links[side] < was.links[side] ? now.links[side] / was.links[side] : 1;
            (side < 2 ? psi.x : psi.y)[side % 2][lane] *= now.is_wall() ? 0 : kept;
        }
        for (std::array<Lanes, 3>* axis : {&psi.x, &psi.y}) (*axis)[2][lane] *= static_cast<float>(kept_momentum);
    }

    std::vector<std::pair<Place, double>> cells_;
};

}  // namespace

Work carry_wave(Solver& solver, const Problem& before, const std::shared_ptr<const Problem>& after) {
    const double pace = after->step_length_ratio(before);
    const Difference difference(before, *after);
    if (difference.bounds.empty() && pace == 1) {
        solver.load(after);
        return {};
    }
    Wave wave(solver, before, pace == 1 ? reach_of(after->grid, difference.bounds) : after->grid.all());
    const Energy old = wave.energy;
    std::optional<MomentumKeeper> momentum;
    if (pace == 1 && !difference.only_fixed_walls) momentum.emplace(wave, before);
    for_each_cell(wave.rect(), [&](int i, int j) {
        wave.velocity_dt.at(i, j) *=
            static_cast<float>(carried_velocity(*after, before.cell(i, j), after->cell(i, j), pace));
    });
    const PmlVelocities velocities(wave, before.grid);
    std::vector<Place> wake;
    if (!difference.walls.empty()) {
        // The filter is not quite blind to real waves, so a wall that creeps loses only the ripple that it has made.
        const double jumped = static_cast<double>(difference.flips) / static_cast<double>(difference.walls.size());
        const SawtoothFilter filter(after->grid, wave.rect(), difference.walls,
                                    std::clamp((0.6 - jumped) / 0.4, 0.0, 1.0));
        const SawtoothFilter::Values sawtooth = filter.sawtooth(before, wave);
        wake = flood_wake(wave, before, *after);
        filter.remove(*after, wave, sawtooth, wake);
    }
    flatten_lightened(wave, before, *after);
    if (pace != 1) remove_checkerboard(*after, wave);
    velocities.follow(wave, before, *after, wake);
    solver.load(after);
    wave.write(solver, *after);
    if (!difference.pml_flips.empty()) stop_coasting(solver, *after, difference.pml_flips);
    if (momentum) momentum->restore(solver, wave, before, *after, wake);
    return work_between(old, energy_in(solver, *after, wave.rect()));
}

}  // namespace wavetank
