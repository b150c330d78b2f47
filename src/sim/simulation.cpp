#include "sim/simulation.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "sim/grid/compile.hpp"
#include "sim/memory.hpp"
#include "sim/sources/coupling.hpp"
#include "sim/water/edit.hpp"
#include "sim/waves/carry.hpp"
#include "sim/waves/initial.hpp"
#include "sim/waves/poke.hpp"
#include "sim/waves/stamp.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr int longest_batch = 256;
constexpr std::size_t most_kicks_in_batch = 1U << 18U;
/// Too few for any growth to get from a runaway to infinity, and enough for the check to cost nothing.
constexpr int steps_between_checks = 1024;
/// In which a PML lets go of what it holds.
constexpr int resting_steps = 4000;
/// Enough for a slow drag, which does work that is small beside what the sources send.
constexpr double edit_share = 0.25;
/// One reflection from a wall that comes at 0.6 of the wave speed gains this much.
constexpr double travel_share = 3;

/// A hull gives no momentum, wherever it goes.
bool stirs_level(const Source& source) {
    return source.moves() && !source.is_hull();
}

/// Sampled triangles and repeated bursts do not sum to exactly 0, so the level would drift.
bool keeps_pushing(const Source& source) {
    return (source.shape == SourceShape::point || source.is_row()) && !source.imposes() &&
           (source.signal == Signal::triangle ||
            (source.repeat > 0 && !source.is_steady() && SignalGenerator::is_balanced(source)));
}

std::vector<Probe> playing_arrays(const Scene& scene) {
    std::vector<Probe> arrays;
    std::ranges::copy_if(scene.probes, std::back_inserter(arrays), &Probe::plays_back);
    return arrays;
}

void write_state(Solver& solver, const State& state) {
    solver.write(Plane::current, state.u);
    solver.write(Plane::past, state.p);
    solver.set_pml_state(state.pml);
    for (int level = 1; const auto& [u, p] : state.lower) {
        solver.write(Plane::current.at(level), u);
        solver.write(Plane::past.at(level++), p);
    }
}

}  // namespace

HostState::HostState(Scene start)
    : recorded(start.pokes, start.changes),
      timeline(std::exchange(start.pokes, {}), std::exchange(start.changes, {}), start.rain.seed),
      scene(std::move(start)),
      problem(compile(scene)),
      clock(problem->dt),
      level(!scene.initial.velocity.is_zero()),
      edit_allowance(edit_share),
      travel_allowance(travel_share) {
    tune_to_depth(scene, *problem);
    music = music.updated(scene, 0);
    reversal = reversal.updated(scene);
}

Simulation::Simulation(const State& state, SolverFactory factory) : host_(state.host), factory_(std::move(factory)) {
    take_over(factory_(host_.problem), state);
}

Simulation::Simulation(Scene scene, SolverFactory factory)
    : host_(std::move(scene)), factory_(std::move(factory)), solver_(factory_(host_.problem)) {
    set_initial_state(*solver_, *host_.problem, host_.scene);
    host_.forcing = host_.forcing.updated(host_.scene, {}, host_.problem, host_.clock, 0);
    probes_.attach(*solver_, *host_.problem, host_.scene.probes);
    const Totals start = solver_->totals(0);
    host_.travel_allowance.earn(start.energy);
    host_.greatest_amplitude = start.peak > 0 ? start.peak : std::sqrt(start.energy);  // a start with only a velocity
    host_.movers.adopt(host_.movers.pose(host_.scene, 0), host_.problem->dt);
    handle_events();
    if (host_.problem->level_can_drift) {
        const Totals totals = solver_->totals(0);
        host_.rest_level = totals.sum / std::max(totals.cells, 1.0);
    }
}

void Simulation::advance(std::int64_t count, double until) {
    for (const std::int64_t first = steps(); steps() - first < count && !reached(until);) {
        check_bounds(steps_between_checks);
        if (reached(host_.reversal.next_cue())) start_playbacks();
        if (std::ranges::any_of(host_.scene.sources, stirs_level)) host_.level.expect_change(level_context());
        if (std::ranges::any_of(host_.scene.sources, keeps_pushing))
            host_.level.expect_change(level_context(), steps_between_checks);
        run_batch(count - (steps() - first), until);
        handle_events();
    }
}

void Simulation::run_batch(std::int64_t count, double until) {
    const int room = intensity_ ? intensity_->room() : longest_batch;
    const std::int64_t end =
        std::min(steps() + std::min<std::int64_t>({count, longest_batch, room}), next_observation());
    const double stamp = next_stamp(host_.scene, host_.stamped_until);
    const double cue = host_.reversal.next_cue();
    const auto goes_on = [&] {
        return steps() < end && time_with_tolerance() < std::min(stamp, cue) &&
               drive_.kicks.size() + drive_.holds.size() < most_kicks_in_batch && !reached(until) &&
               !host_.recorded.due(time_with_tolerance()) && !average_due() && !host_.movers.due(steps()) &&
               !host_.level.due(steps()) && !host_.forcing.let_go();
    };
    std::optional<bool> continuous;  // once a glide has moved
    try {
        while (true) {
            // Or a change that moves a stamp into the past would press it, if the batch began before then.
            if (time_with_tolerance() < stamp) host_.stamped_until = time_with_tolerance();
            host_.forcing.hear(host_.music, time());
            host_.forcing.prepare_step(host_.clock);
            if (host_.forcing.needs_field()) submit();
            host_.forcing.add_step(*solver_, drive_);
            probes_.note_step(host_.clock);
            const Rain& rain = host_.scene.rain;
            const double dt = host_.problem->dt;
            host_.timeline.pass(host_.scene, dt, host_.music.hear(rain.follow, rain.band, time(), dt));
            const std::vector<Source> struck = struck_stamps(host_, time());
            host_.clock.tick();
            for (const Source& source : struck) {
                submit();
                press_stamp(*solver_, host_, source, host_.scene.folder);
            }
            if (!goes_on()) break;
            if (!host_.timeline.due(steps(), time_with_tolerance())) continue;
            // Such a glide comes at every step, and seldom needs the solver to catch up.
            if (!host_.timeline.only_sources_glide(steps(), time_with_tolerance())) break;
            continuous = adopt(host_.timeline.take_changes(host_.scene, steps(), time_with_tolerance()).value());
            if (drive_.steps() == 0) break;
        }
    } catch (...) {
        submit();  // the steps before a signal's bad value still count
        throw;
    }
    submit();
    if (continuous) tell_observers(*continuous);
}

void Simulation::submit() {
    if (drive_.steps() == 0) return;
    solver_->advance(drive_);
    probes_.collect(*solver_, false, host_.reversal);
    if (intensity_) intensity_->note_steps(*solver_, drive_.steps());
    drive_.clear();
}

void Simulation::handle_events() {
    if (host_.forcing.let_go()) {  // the water may be moving, which would set its level adrift
        host_.level.expect_change(level_context());
        host_.level.restore(level_context());
    }
    if (host_.movers.due(steps())) move_objects();
    if (auto changed = host_.timeline.take_changes(host_.scene, steps(), time_with_tolerance()))
        edit(std::move(*changed));
    for (const Poke& poke : host_.timeline.take_pokes(host_.scene, time_with_tolerance())) strike(poke);
    while (host_.recorded.due(time_with_tolerance())) replay(host_.recorded.take(host_.scene, time_with_tolerance()));
    press_due_stamps(*solver_, host_, time_with_tolerance());
    if (host_.level.due(steps())) host_.level.restore(level_context());
    if (average_due()) intensity_.emplace(*solver_, host_.problem->grid.tank());
    for (Observer* observer : observers_) {
        if (steps() >= observer->next_step()) observer->observe();
    }
}

std::int64_t Simulation::next_observation() const {
    std::int64_t next = unlimited;
    for (const Observer* observer : observers_) next = std::min(next, observer->next_step());
    return next;
}

void Simulation::tell_observers(bool continuous) {
    for (Observer* observer : observers_) observer->follow(continuous);
}

void Simulation::move_objects() {
    std::shared_ptr<const Problem> problem = host_.movers.move(host_.scene, host_.problem, host_.clock.fine_time());
    if (problem != host_.problem && !change_tank(host_.scene, std::move(problem), host_.travel_allowance))
        tell_observers(false);
}

void Simulation::start_playbacks() {
    flush_probes();
    host_.reversal.cue(host_.scene, host_.clock, time_with_tolerance());
    change_tank(host_.scene, host_.problem, host_.edit_allowance);
}

void Simulation::strike(const Poke& poke) {
    host_.reversal.allow(poke.amplitude);
    host_.greatest_amplitude = std::max(host_.greatest_amplitude, std::abs(poke.amplitude));
    host_.level.forget_levels();
    host_.travel_allowance.earn(apply_poke(*solver_, *host_.problem, poke));
}

void Simulation::replay(const RecordedEvents::Event& event) {
    if (!event.changes.empty()) {
        Scene next = host_.scene;
        for (const Change& change : event.changes) {
            const SettingId setting = resolve(next, change.key, change.value.where);
            set_setting(next, setting, change.value);
            host_.timeline.release(setting);
        }
        edit(std::move(next));
    }
    for (const Poke& poke : event.pokes) strike(poke);
}

void Simulation::replace_changes(std::vector<Change> changes) {
    host_.recorded.replace_changes(changes, time_with_tolerance());
    host_.timeline.replace_changes(host_.scene, changes, time_with_tolerance());
}

bool Simulation::change_tank(const Scene& scene, std::shared_ptr<const Problem> problem, Allowance& allowance) {
    // A bad signal, or a grid that does not fit, must be found before anything changes.
    const Clock clock = host_.clock.with_step(problem->dt);
    const std::vector<Playback> playbacks = host_.reversal.updated(scene).playbacks();
    Forcing forcing = host_.forcing.updated(scene, playbacks, problem, clock, host_.clock.fine_time());
    const std::vector<HeldCell> held = steps() > 1 ? forcing.held_values() : std::vector<HeldCell>();
    std::unique_ptr<Solver> fresh = Grid::of(scene.tank) == Grid::of(host_.scene.tank) ? nullptr : factory_(problem);
    const bool continuous = !fresh && clock.fine_time() == host_.clock.fine_time();
    const bool new_step = fresh || problem->step_length_ratio(*host_.problem) != 1;

    const bool same_cells = problem == host_.problem;
    const bool same_probes = same_cells && scene.probes == host_.scene.probes;
    if (!same_probes || !held.empty() || !host_.level.has_record()) submit();
    if (!same_probes) flush_probes();
    host_.level.expect_change(level_context());
    Work work;
    if (fresh) {
        work = problem->sea || host_.problem->sea
                   ? regrid_water(*solver_, *host_.problem, *fresh, *problem, forcing.hulls())
                   : regrid_wave(*solver_, *host_.problem, *fresh, *problem, steps() >= host_.rested_at);
        host_.rested_at = steps() + resting_steps;
        solver_ = std::move(fresh);
        if (intensity_) intensity_.emplace(*solver_, problem->grid.tank());
    } else if (!same_cells) {
        work = (problem->sea ? carry_water : carry_wave)(*solver_, *host_.problem, problem);
    }
    const double supply = host_.forcing.take_supply();
    host_.edit_allowance.earn(supply);
    host_.travel_allowance.earn(supply);
    host_.problem = std::move(problem);
    host_.forcing = std::move(forcing);
    host_.clock = clock;
    host_.reversal = host_.reversal.updated(scene);
    allowance.spend(*solver_, work);
    allowance.spend(*solver_, snap_held_cells(*solver_, *host_.problem, held));
    if (new_step || host_.level.due(steps())) {
        submit();
        host_.level.restore(level_context());
    }
    // A free wall changes the weights of the probes beside it.
    if (!same_probes) probes_.attach(*solver_, *host_.problem, scene.probes);
    return continuous;
}

void Simulation::edit(Scene scene) {
    tell_observers(adopt(std::move(scene)));
}

bool Simulation::adopt(Scene scene) {
    scene.pokes.clear();
    scene.changes.clear();
    Accompaniment music = host_.music.updated(scene, time());
    Movers::Pose pose = host_.movers.pose(scene, host_.clock.fine_time());
    std::shared_ptr<const Problem> problem = recompile(pose.or_else(scene), posed(), host_.problem);
    tune_to_depth(scene, *problem);
    if (pose.scene) pose.scene->sources = scene.sources;
    for (const Observer* observer : observers_) observer->approve(scene, problem->grid);
    bool continuous = true;
    const bool new_arrays = playing_arrays(scene) != playing_arrays(host_.scene) ||
                            (scene.folder != host_.scene.folder && !playing_arrays(scene).empty());
    if (problem != host_.problem || scene.sources != host_.scene.sources || new_arrays) {
        continuous = change_tank(scene, std::move(problem), host_.edit_allowance);
    } else if (scene.probes != host_.scene.probes) {
        flush_probes();
        host_.reversal = host_.reversal.updated(scene);
        probes_.attach(*solver_, *host_.problem, scene.probes);
    }
    for (const Source& stamp : fired_stamps(host_.scene, scene)) {
        submit();
        press_stamp(*solver_, host_, stamp, scene.folder);
    }
    host_.scene = std::move(scene);
    host_.music = std::move(music);
    host_.movers.adopt(std::move(pose), host_.problem->dt);
    return continuous;
}

void Simulation::set(std::string_view key, const Value& value) {
    Scene next = host_.scene;
    set_setting(next, key, value);
    edit(std::move(next));
    release(key);
}

void Simulation::poke(const Poke& poke) {
    if (reached(poke.time)) {
        strike(poke);
    } else {
        host_.timeline.add(poke);
    }
}

State Simulation::state() {
    const Rect all = host_.problem->grid.all();
    require_memory(host_.problem->grid, 2 * host_.problem->grid.levels);
    if (host_.reversal.listens()) flush_probes();
    State state{host_, field(all), past_field(all), solver_->pml_state()};
    for (int level = 1; level < host_.problem->grid.levels; ++level)
        state.lower.push_back(
            {solver_->read(Plane::current.at(level), all), solver_->read(Plane::past.at(level), all)});
    return state;
}

std::size_t Simulation::state_bytes() const {
    const Problem& now = *host_.problem;
    const std::size_t cells = now.grid.all().area() * now.grid.levels;
    return sizeof(State) + 2 * cells * sizeof(float) + now.pml_slots() * sizeof(PmlState::value_type) +
           host_.forcing.bytes() + host_.reversal.bytes() +
           (host_.timeline.size() + host_.recorded.size()) * sizeof(Change);
}

void Simulation::take_over(std::unique_ptr<Solver> solver, const State& state) {
    write_state(*solver, state);
    if (solver_) flush_probes();
    probes_.attach(*solver, *state.host.problem, state.host.scene.probes);
    solver_ = std::move(solver);
    coming_.reset();
}

void Simulation::restore(const State& state) {
    HostState host = state.host;
    for (const Observer* observer : observers_) observer->approve(host.scene, host.problem->grid);
    if (host.problem->grid == host_.problem->grid) {
        flush_probes();
        if (host.problem != host_.problem) solver_->load(host.problem);
        write_state(*solver_, state);
        probes_.attach(*solver_, *host.problem, host.scene.probes);
        coming_.reset();
    } else {
        take_over(factory_(host.problem), state);
    }
    host_ = std::move(host);
    average_from(average_from_);
    tell_observers(false);
}

void Simulation::switch_solver(SolverFactory factory) {
    std::unique_ptr<Solver> solver = factory(host_.problem);
    if (intensity_) {
        intensity_->collect(*solver_);
        solver->gather_squares();
    }
    take_over(std::move(solver), state());
    factory_ = std::move(factory);
    for (Observer* observer : observers_) observer->follow_solver();
}

}  // namespace wavetank
