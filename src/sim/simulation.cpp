#include "sim/simulation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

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

/// How far a wave in open water travels in one step, in metres.
double step_length(const Tank& tank, const Problem& problem) {
    return tank.courant * problem.least_index * problem.grid.cell;
}

}  // namespace

Simulation::Simulation(Scene scene, SolverFactory factory)
    : turns_(scene.pokes, scene.changes),
      timeline_(std::exchange(scene.pokes, {}), std::exchange(scene.changes, {}), scene.rain.seed),
      scene_(std::move(scene)),
      factory_(std::move(factory)),
      problem_(compile(scene_)),
      solver_(factory_(problem_)) {
    set_initial_state(*solver_, *problem_, scene_);
    forcing_ = forcing_.updated(scene_, problem_, 0);
    require_room_for_means(scene_.view.display, problem_->grid);
    movers_.adopt(movers_.pose(scene_, 0), problem_->dt);
    handle_events();
    arrange_means();
    if (problem_->floats) {
        const Totals totals = solver_->totals(0);
        rest_level_ = totals.sum / std::max(totals.cells, 1.0);
    }
}

void Simulation::advance(std::int64_t steps, double until) {
    for (const std::int64_t first = step_; step_ - first < steps && !reached(until);) {
        run_batch(steps - (step_ - first), until);
        handle_events();
    }
}

void Simulation::run_batch(std::int64_t steps, double until) {
    steps = std::min<std::int64_t>({steps, longest_batch, intensity_ ? intensity_->room() : longest_batch});
    drive_.clear();
    try {
        do {
            forcing_.add_step(time(), drive_);
            if (probes_) probes_->note_step(time());
            timeline_.pass(scene_.rain, problem_->dt);
            ++step_;
        } while (drive_.steps() < steps && drive_.kicks.size() + drive_.holds.size() < most_kicks_in_batch &&
                 !reached(until) && !timeline_.due(step_, horizon()) && !turns_.due(horizon()) && !average_due() &&
                 !look_due() && !movers_.due(step_));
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
}

void Simulation::handle_events() {
    if (movers_.due(step_)) move_objects();
    if (auto changed = timeline_.take_changes(scene_, step_, horizon())) edit(std::move(*changed));
    for (const Poke& poke : timeline_.take_pokes(scene_, horizon())) strike(poke);
    while (turns_.due(horizon())) take_turn(turns_.take(scene_, horizon()));
    if (average_due()) intensity_.emplace(*solver_, problem_->grid.tank());
    if (look_due()) look();
}

void Simulation::move_objects() {
    std::shared_ptr<const Problem> problem = movers_.move(scene_, problem_, time());
    if (problem == problem_) return;
    if (problem->dt == problem_->dt) {
        movers_.carry(*solver_, *problem_, problem);
        problem_ = std::move(problem);
    } else {
        change_problem(scene_, std::move(problem));
    }
    if (probes_) {  // a free wall changes the weights of the probes beside it
        probes_->collect(*solver_, true);
        probes_->attach(*solver_, *problem_, scene_.probes);
    }
    forcing_ = forcing_.updated(scene_, problem_, time());
    movers_.restrain(*solver_, forcing_);
}

void Simulation::strike(const Poke& poke) {
    apply_poke(*solver_, *problem_, poke);
    movers_.note(poke);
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

void Simulation::change_problem(const Scene& scene, std::shared_ptr<const Problem> problem) {
    // A change of speed alone leaves this at exactly 1: it changes dt, and never the state.
    const double pace = step_length(scene.tank, *problem) / step_length(scene_.tank, *problem_);
    if (Grid::of(scene.tank) == Grid::of(scene_.tank)) {
        load_keeping_wave(*solver_, *problem_, problem, pace);
    } else {
        std::unique_ptr<Solver> solver = factory_(problem);
        transfer_wave(*solver_, *problem_, *solver, *problem, pace);
        solver_ = std::move(solver);
        means_.reset();
        if (intensity_) intensity_.emplace(*solver_, problem->grid.tank());
    }
    if (problem->dt != problem_->dt) {
        epoch_time_ = time();
        epoch_step_ = step_;
    }
    problem_ = std::move(problem);
}

void Simulation::edit(Scene scene) {
    scene.pokes.clear();
    scene.changes.clear();
    Movers::Pose pose = movers_.pose(scene, time());
    std::shared_ptr<const Problem> problem = recompile(pose.or_else(scene), posed(), problem_);
    const bool recompiled = problem != problem_;
    require_room_for_means(scene.view.display, problem->grid);
    // A bad signal must be found before anything changes.
    std::optional<Forcing> forcing;
    if (recompiled || scene.sources != scene_.sources) forcing = forcing_.updated(scene, problem, time());
    const bool probes_move = probes_ && (recompiled || scene.probes != scene_.probes);
    if (probes_move) probes_->collect(*solver_, true);
    if (recompiled) change_problem(scene, std::move(problem));
    if (probes_move) probes_->attach(*solver_, *problem_, scene.probes);
    if (forcing) forcing_ = std::move(*forcing);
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

Reading Simulation::read() {
    const auto level_at = [&](double mean) { return problem_->floats ? mean - rest_level_ : 0; };
    const double guess = step_ == 0 ? 0 : level_at(last_mean_);
    Totals totals = solver_->totals(static_cast<float>(guess));
    if (!std::isfinite(totals.energy) || totals.peak > runaway) {
        throw Error(fmt::format("the wave has grown past {:g} by t = {:g} s; lower the amplitudes or add damping",
                                runaway, time()));
    }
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
