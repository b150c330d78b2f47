#include "sim/waves/level.hpp"

#include <map>
#include <utility>

namespace wavetank {
namespace {

/// A basin is the same as an old one if each has this much of its cells in the other.
constexpr double same_basin = 0.75;
/// A level is left alone within this many times the height that its sources raise it to. It may have been noted at the
/// bottom of a swing, and a retuned source shifts it by two more.
constexpr double swings_allowed = 4;
/// Corrections below this share of the field's height are only rounding.
constexpr double least_correction = 1e-8;

/// Sums over a basin, where m = 1/stiffness and g = damping·dt.
struct Sums {
    double mass = 0;      ///< Σ m·(1 + g)
    double friction = 0;  ///< Σ 2g·m
    double drag = 0;      ///< Σ 2g·m·p
    double volume = 0;    ///< Σ m·(1 + g)·u
    double momentum = 0;  ///< Σ m·((1 + g)·(u − p) + 2g·p), which the step conserves, less what sources have given
    double swing = 0;     ///< how far the sources move the volume to and fro
    double leeway = 0;    ///< how far imposed bursts may shift the level
    bool held = false;    ///< by a burst, for now
    double peak = 0;

    [[nodiscard]] double level() const { return volume / mass; }
    /// Whether a drift dies away within some thousands of steps.
    [[nodiscard]] bool damped() const { return friction > 2e-4 * mass; }

    void add(const Cell& cell, std::span<const float> u, std::span<const float> p) {
        double sum = 0;
        double change = 0;
        float highest = 0;
        for (std::size_t n = 0; n < u.size(); ++n) {
            sum += u[n];
            change += u[n] - p[n];
            highest = std::max(highest, std::abs(u[n]));
        }
        const double heavy = 1 / (cell.stiffness * (1 - cell.loss / 2.0));
        const auto count = static_cast<double>(u.size());
        mass += count * heavy;
        friction += count * heavy * cell.loss;
        drag += heavy * cell.loss * (sum - change);
        volume += heavy * sum;
        momentum += heavy * (change + cell.loss * (sum - change));
        peak = std::max<double>(peak, highest);
    }
};

/// Visits each band of rows that has any basin, with its runs.
template <class Visit>
void for_each_band(const Basins& basins, const Grid& grid, Visit visit) {
    std::span<const Basins::Run> rest = basins.runs();
    for (const Rect band : grid.tank().bands()) {
        const auto end = std::ranges::lower_bound(rest, band.y1, {}, &Basins::Run::row);
        const std::span runs(rest.begin(), end);
        rest = {end, rest.end()};
        Rect rect;
        for (const Basins::Run& run : runs) rect = rect.joined({run.x0, run.row, run.x1, run.row + 1});
        if (!runs.empty()) visit(rect, runs);
    }
}

bool is_uniform(const Problem& problem, int i, int j) {
    const int column = i / tile_side;
    return problem.sea ? !problem.sea->tile(column, j / tile_side).bed : !problem.tile(column, j / tile_side).medium;
}

std::vector<Sums> sums_of(const Basins& basins, const LevelKeeper::Context& context) {
    const Problem& problem = context.problem;
    std::vector<Sums> sums(basins.count());
    if (sums.empty()) return sums;
    for_each_band(basins, problem.grid, [&](Rect rect, std::span<const Basins::Run> runs) {
        for (int level = 0; level < problem.grid.levels; ++level) {
            const Patch u = context.solver.read(Plane::current.at(level), rect);
            const Patch p = context.solver.read(Plane::past.at(level), rect);
            for (const auto [row, x0, x1, basin] : runs) {
                for (int i = x0; i < x1;) {
                    const std::size_t count =
                        is_uniform(problem, i, row) ? std::min(tile_side - i % tile_side, x1 - i) : 1;
                    sums[basin].add(problem.level(i, row, level), {&u.at(i, row), count}, {&p.at(i, row), count});
                    i += static_cast<int>(count);
                }
            }
        }
    });
    for (const Forcing::Push& push : context.forcing.pushes()) {
        const int basin = basins.at(push.place);
        if (basin == Basins::none) continue;
        sums[basin].momentum -= push.momentum;
        sums[basin].swing += push.swing;
    }
    for (const Forcing::Grip& grip : context.forcing.grips()) {
        const int basin = basins.at(grip.place);
        if (basin == Basins::none) continue;
        sums[basin].leeway = std::max(sums[basin].leeway, grip.amplitude);
        sums[basin].held = sums[basin].held || grip.holding;
    }
    return sums;
}

LevelKeeper::Rest rest_of(const Sums& sums, double level, double drift) {
    return {std::isfinite(sums.swing) ? std::optional(level) : std::nullopt, drift, sums.friction / sums.mass};
}

/// What is added all over one basin.
struct Shift {
    double u = 0;
    double p = 0;
};

void shift_basins(const Basins& basins, std::span<const Shift> shifts, const LevelKeeper::Context& context) {
    if (std::ranges::all_of(shifts, [](Shift shift) { return shift.u == 0 && shift.p == 0; })) return;
    for_each_band(basins, context.problem.grid, [&](Rect rect, std::span<const Basins::Run> runs) {
        for (const auto& [plane, amount] : {std::pair(Plane::current, &Shift::u), std::pair(Plane::past, &Shift::p)}) {
            Patch patch(rect);
            for (const auto [row, x0, x1, basin] : runs) {
                std::fill_n(&patch.at(x0, row), x1 - x0, static_cast<float>(shifts[basin].*amount));
            }
            for (int level = 0; level < context.problem.grid.levels; ++level)
                context.solver.add(plane.at(level), patch);
        }
    });
}

}  // namespace

void LevelKeeper::expect_change(const Context& context, int patience) {
    const Grid& grid = context.problem.grid;
    const int interval = std::clamp(std::max(grid.x.cells, grid.y.cells) / 4, 16, 512);
    due_at_ = std::min(due_at_, restored_at_ + std::max(interval, patience));
    if (record_) return;
    Record record{Basins(context.problem, context.forcing.held_places()),
                  {},
                  context.problem.grid,
                  context.problem.courant,
                  context.step};
    for (const Sums& sums : sums_of(record.basins, context)) {
        const double drift = launched_ ? (sums.momentum - sums.drag) / sums.mass : 0;
        record.rests.push_back(sums.damped() ? rest_of(sums, sums.momentum / sums.friction, 0)
                                             : rest_of(sums, sums.level(), drift));
    }
    record_ = std::move(record);
}

std::vector<LevelKeeper::Legacy> LevelKeeper::legacies(const Basins& basins, const Context& context) const {
    const Record& old = record_.value();
    const Grid& grid = context.problem.grid;
    const double zoom = old.grid.cell / grid.cell;
    const double pace = context.problem.courant / (old.courant * zoom);
    std::map<std::pair<int, int>, double> overlaps;
    std::vector<double> cells(basins.count());
    std::vector<double> handed_on(old.rests.size());
    for (const auto [row, x0, x1, basin] : basins.runs()) {
        cells[basin] += x1 - x0;
        const Vec2 place = old.grid.place(grid.center((x0 + x1) / 2, row));
        const auto nearest = [](double at) {
            return static_cast<int>(std::lround(std::min<double>(at, 2.0 * max_grid_side)));
        };
        const int was = old.basins.at({nearest(place.x), nearest(place.y)});
        if (was == Basins::none) continue;
        overlaps[{basin, was}] += x1 - x0;
        handed_on[was] += x1 - x0;
    }
    std::vector<Legacy> result(basins.count());
    for (const auto& [pair, overlap] : overlaps) {
        const Rest& rest = old.rests[pair.second];
        Legacy& legacy = result[pair.first];
        const auto steps = static_cast<double>(context.step - old.step);
        legacy.drift += pace * rest.drift * std::exp(-rest.decay * steps) * overlap / cells[pair.first];
        if (rest.level && overlap > same_basin * std::max(cells[pair.first], handed_on[pair.second])) {
            legacy.level =
                *rest.level + rest.drift * (rest.decay > 0 ? -std::expm1(-rest.decay * steps) / rest.decay : steps);
        }
    }
    return result;
}

void LevelKeeper::restore(const Context& context) {
    due_at_ = never;
    restored_at_ = context.step;
    const Grid& grid = context.problem.grid;
    Record record{
        Basins(context.problem, context.forcing.held_places()), {}, grid, context.problem.courant, context.step};
    const std::vector<Sums> all_sums = sums_of(record.basins, context);
    const std::vector<Legacy> inherited = legacies(record.basins, context);
    std::vector<Shift> shifts;
    for (std::size_t basin = 0; basin < all_sums.size(); ++basin) {
        const Sums& sums = all_sums[basin];
        const double level = inherited[basin].level.value_or(sums.damped() ? sums.drag / sums.friction : sums.level());
        const double drift = sums.damped() ? 0 : inherited[basin].drift;
        const double slack = swings_allowed * sums.swing / sums.mass + sums.leeway;
        const double error = level - sums.level();
        const double lift = sums.damped() ? 0 : error - std::clamp(error, -slack, slack);
        const double wanted = sums.damped() ? sums.friction * level : sums.drag + sums.mass * drift;
        const double kick = (wanted - sums.momentum) / sums.mass;
        const bool matters = std::abs(kick) + std::abs(lift) / 100 > least_correction * sums.peak;
        shifts.push_back(matters && !sums.held ? Shift{lift + kick, lift} : Shift{});
        record.rests.push_back(rest_of(sums, level, drift));
    }
    shift_basins(record.basins, shifts, context);
    record_ = std::move(record);
}

void LevelKeeper::forget_levels() {
    if (!record_) return;
    for (Rest& rest : record_->rests) rest.level.reset();
}

}  // namespace wavetank
