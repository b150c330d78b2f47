#include "sim/simulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "sim/carry.hpp"
#include "sim/compile.hpp"
#include "sim/poke.hpp"
#include "sim/shore.hpp"
#include "sim/state.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr int longest_batch = 256;
constexpr std::size_t most_kicks_in_batch = 1U << 18U;
/// Far beyond what the largest source can build up, and short of where squares overflow. GLSL need not make NaN.
constexpr double runaway = 1e16;
/// Too few for any growth to get from there to infinity, and enough for the check to cost nothing.
constexpr int steps_between_checks = 1024;
/// Enough for a slow drag, which does work that is small beside what the sources send.
constexpr double edit_share = 0.25;
/// One reflection from a wall that comes at 0.6 of the wave speed gains this much.
constexpr double travel_share = 3;

}  // namespace

Simulation::Simulation(Scene scene, SolverFactory factory)
    : turns_(scene.pokes, scene.changes),
      timeline_(std::exchange(scene.pokes, {}), std::exchange(scene.changes, {}), scene.rain.seed),
      scene_(std::move(scene)),
      factory_(std::move(factory)),
      problem_(compile(scene_)),
      solver_(factory_(problem_)),
      clock_(problem_->dt),
      level_(!scene_.initial.velocity.is_zero()),
      edits_(edit_share),
      travel_(travel_share) {
    set_initial_state(*solver_, *problem_, scene_);
    forcing_ = forcing_.updated(scene_, problem_, clock_, 0);
    const Totals start = solver_->totals(0);
    travel_.earn(start.energy);
    greatest_amplitude_ = start.peak > 0 ? start.peak : std::sqrt(start.energy);  // a start with only a velocity
    require_room_for_means(scene_.view.display, problem_->grid);
    movers_.adopt(movers_.pose(scene_, 0), problem_->dt);
    handle_events();
    arrange_means();
    if (problem_->floats) {
        const Totals totals = solver_->totals(0);
        rest_level_ = totals.sum / std::max(totals.cells, 1.0);
    }
}

void Simulation::advance(std::int64_t count, double until) {
    for (const std::int64_t first = steps(); steps() - first < count && !reached(until);) {
        check_bounds(steps_between_checks);
        if (std::ranges::any_of(scene_.sources, &Source::moves)) level_.expect_change(level_moment());
        run_batch(count - (steps() - first), until);
        handle_events();
    }
}

void Simulation::run_batch(std::int64_t count, double until) {
    const std::int64_t end =
        steps() + std::min<std::int64_t>({count, longest_batch, intensity_ ? intensity_->room() : longest_batch});
    try {
        do {
            forcing_.prepare_step(clock_);
            if (forcing_.needs_field()) submit();
            forcing_.add_step(*solver_, drive_);
            if (probes_) probes_->note_step(time());
            timeline_.pass(scene_.rain, problem_->dt);
            clock_.tick();
        } while (steps() < end && drive_.kicks.size() + drive_.holds.size() < most_kicks_in_batch && !reached(until) &&
                 !timeline_.due(steps(), horizon()) && !turns_.due(horizon()) && !average_due() && !look_due() &&
                 !movers_.due(steps()) && !level_.due(steps()));
    } catch (const InputError&) {
        submit();  // the steps before a signal's bad value still count
        throw;
    }
    submit();
}

void Simulation::submit() {
    solver_->advance(drive_);
    if (probes_) probes_->collect(*solver_, false);
    if (intensity_) intensity_->note_steps(*solver_, drive_.steps());
    drive_.clear();
}

void Simulation::handle_events() {
    if (movers_.due(steps())) move_objects();
    if (auto changed = timeline_.take_changes(scene_, steps(), horizon())) edit(std::move(*changed));
    for (const Poke& poke : timeline_.take_pokes(scene_, horizon())) strike(poke);
    while (turns_.due(horizon())) take_turn(turns_.take(scene_, horizon()));
    if (level_.due(steps())) level_.restore(level_moment());
    if (average_due()) intensity_.emplace(*solver_, problem_->grid.tank());
    if (look_due()) look();
}

void Simulation::move_objects() {
    std::shared_ptr<const Problem> problem = movers_.move(scene_, problem_, clock_.fine_time());
    if (problem != problem_) change_tank(scene_, std::move(problem), travel_);
}

void Simulation::strike(const Poke& poke) {
    greatest_amplitude_ = std::max(greatest_amplitude_, std::abs(poke.amplitude));
    level_.let_go(level_moment());
    travel_.earn(apply_poke(*solver_, *problem_, poke));
}

void Simulation::take_turn(const Turns::Turn& turn) {
    if (!turn.changes.empty()) {
        Scene next = scene_;
        for (const Change& change : turn.changes) {
            const SettingId setting = resolve(next, change.key, change.value.where);
            set_setting(next, setting, change.value);
            timeline_.release(setting);
        }
        edit(std::move(next));
    }
    for (const Poke& poke : turn.pokes) strike(poke);
}

void Simulation::replace_changes(std::vector<Change> changes) {
    turns_.replace_changes(changes, horizon());
    timeline_.replace_changes(scene_, changes, horizon());
}

void Simulation::change_tank(const Scene& scene, std::shared_ptr<const Problem> problem, Allowance& allowance) {
    // A bad signal, or a grid that does not fit, must be found before anything changes.
    const Clock clock = clock_.with_step(problem->dt);
    Forcing forcing = forcing_.updated(scene, problem, clock, clock_.fine_time());
    const std::vector<HeldCell> held = steps() > 1 ? forcing.pinned_cells() : std::vector<HeldCell>();
    std::unique_ptr<Solver> fresh = Grid::of(scene.tank) == Grid::of(scene_.tank) ? nullptr : factory_(problem);
    const bool new_step = fresh || problem->pace_from(*problem_) != 1;

    if (probes_) probes_->collect(*solver_, true);
    level_.expect_change(level_moment());
    Work work;
    if (fresh) {
        work = regrid_wave(*solver_, *problem_, *fresh, *problem);
        solver_ = std::move(fresh);
        means_.reset();
        if (intensity_) intensity_.emplace(*solver_, problem->grid.tank());
    } else if (problem != problem_) {
        work = carry_wave(*solver_, *problem_, problem);
    }
    if (clock.fine_time() != clock_.fine_time()) means_.reset();
    const double supply = forcing_.take_supply();
    edits_.earn(supply);
    travel_.earn(supply);
    problem_ = std::move(problem);
    forcing_ = std::move(forcing);
    clock_ = clock;
    allowance.spend(*solver_, work);
    allowance.spend(*solver_, snap_held_cells(*solver_, *problem_, held));
    if (new_step || level_.due(steps())) level_.restore(level_moment());
    // A free wall changes the weights of the probes beside it.
    if (probes_) probes_->attach(*solver_, *problem_, scene.probes);
}

void Simulation::edit(Scene scene) {
    scene.pokes.clear();
    scene.changes.clear();
    Movers::Pose pose = movers_.pose(scene, clock_.fine_time());
    std::shared_ptr<const Problem> problem = recompile(pose.or_else(scene), posed(), problem_);
    require_room_for_means(scene.view.display, problem->grid);
    if (problem != problem_ || scene.sources != scene_.sources) {
        change_tank(scene, std::move(problem), edits_);
    } else if (probes_ && scene.probes != scene_.probes) {
        probes_->collect(*solver_, true);
        probes_->attach(*solver_, *problem_, scene.probes);
    }
    scene_ = std::move(scene);
    movers_.adopt(std::move(pose), problem_->dt);
    arrange_means();
}

void Simulation::set(std::string_view key, const Value& value) {
    Scene next = scene_;
    set_setting(next, key, value);
    edit(std::move(next));
    release(key);
}

void Simulation::poke(const Poke& poke) {
    if (reached(poke.time)) {
        strike(poke);
    } else {
        timeline_.add(poke);
    }
}

void Simulation::switch_solver(SolverFactory factory) {
    std::unique_ptr<Solver> solver = factory(problem_);
    copy_state(*solver_, *solver, *problem_);
    if (intensity_) {
        intensity_->collect(*solver_);
        solver->gather_squares();
    }
    if (probes_) {
        probes_->collect(*solver_, true);
        probes_->attach(*solver, *problem_, scene_.probes);
    }
    solver_ = std::move(solver);
    factory_ = std::move(factory);
}

void Simulation::check_bounds(int grace) {
    if (!bounded_at_ || steps() - *bounded_at_ >= grace) require_bounded(solver_->totals(0));
}

double Simulation::greatest_amplitude() const {
    double greatest = greatest_amplitude_;
    for (const Source& source : scene_.sources) {
        // The amplitude only multiplies these, whose own values may have any size.
        const bool own_size = source.signal == Signal::formula || source.signal == Signal::file;
        greatest = std::max(greatest, own_size ? 0 : std::abs(source.amplitude));
    }
    return greatest;
}

void Simulation::require_bounded(const Totals& totals) {
    greatest_amplitude_ = std::max(greatest_amplitude_, totals.peak);
    bounded_at_ = totals.peak <= runaway ? std::optional(steps()) : std::nullopt;
    if (bounded_at_) return;
    throw Error(fmt::format("the wave has grown past {:g} by t = {:g} s; lower the amplitudes or add damping", runaway,
                            time()));
}

Reading Simulation::read() {
    const auto level_at = [&](double mean) { return problem_->floats ? mean - rest_level_ : 0; };
    const double guess = steps() == 0 ? 0 : level_at(last_mean_);
    Totals totals = solver_->totals(static_cast<float>(guess));
    require_bounded(totals);
    last_mean_ = totals.sum / std::max(totals.cells, 1.0);
    const double level = level_at(last_mean_);
    // The moments were taken about the last level, which is near enough unless it has moved by a part of a wave.
    if (std::abs(level - guess) > 0.02 * std::sqrt(totals.squares / std::max(totals.cells, 1.0))) {
        totals = solver_->totals(static_cast<float>(level));
    }
    const double amplitude = std::sqrt(totals.fourths / totals.squares);
    return {totals.energy,       totals.peak, level, std::isnormal(amplitude) ? amplitude : totals.peak,
            scene_.view.display, mean_range()};
}

double Simulation::sample(Vec2 point) {
    double sum = 0;
    for (const auto& [i, j, weight] : wet_corners(*problem_, point)) {
        sum += weight * solver_->read(Plane::current, {i, j, i + 1, j + 1}).values[0];
    }
    return sum;
}

void Simulation::record_probes(ProbeSink sink) {
    probes_.emplace(std::move(sink)).attach(*solver_, *problem_, scene_.probes);
}

void Simulation::flush_probes() {
    if (probes_) probes_->collect(*solver_, true);
}

void Simulation::close_probes() {
    if (probes_) probes_->close(*solver_, time());
    probes_.reset();
}

void Simulation::average_from(double time) {
    average_from_ = time;
    intensity_.reset();
    if (average_due()) intensity_.emplace(*solver_, problem_->grid.tank());
}

std::optional<Patch> Simulation::intensity(Rect rect) {
    if (!intensity_) return std::nullopt;
    return without_walls(*problem_, intensity_->mean(*solver_, rect));
}

}  // namespace wavetank
