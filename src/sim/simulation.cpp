#include "sim/simulation.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "sim/compile.hpp"
#include "sim/memory.hpp"
#include "sim/poke.hpp"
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

bool shows_phasor(Display display) {
    return display == Display::amplitude || display == Display::phase;
}

/// The floats for each cell that the running means of a display take.
int planes_for(Display display) {
    if (display == Display::displacement) return 0;
    return shows_phasor(display) ? 9 : 3;
}

/// The whole of a small tank, so that a screen can be dragged through its means. Of a large one, what screens cover.
Rect cells_for_screens(const Scene& scene, const Grid& grid) {
    constexpr std::size_t small_tank = 1U << 20U;
    Rect rect;
    for (const Screen& screen : scene.screens) {
        for (const Vec2 end : {grid.place(screen.from), grid.place(screen.to)}) {
            const int i = static_cast<int>(end.x);
            const int j = static_cast<int>(end.y);
            rect = rect.joined(Rect{i, j, i + 1, j + 1}.grown(2).clipped(grid.tank()));
        }
    }
    return !rect.empty() && grid.tank().area() <= small_tank ? grid.tank() : rect;
}

/// Linear scales let sources and foci saturate. So may all that is in front of slits, or their fringes would be lost.
double range_suiting(const RunningMeans& means, const Scene& scene) {
    const Display display = scene.view.display;
    std::vector<float> amplitudes = means.survey(shows_phasor(display));
    std::ranges::sort(amplitudes);
    const double bright = amplitudes[amplitudes.size() * 998 / 1000];
    if (display == Display::decibels) return 1.2 * bright;
    const auto lit = std::ranges::lower_bound(amplitudes, static_cast<float>(0.02 * bright));
    const double typical = lit[(amplitudes.end() - lit) / 2];
    if (display == Display::phase) return std::max(typical, bright / 20);
    const bool slits = std::ranges::count(scene.objects, Shape::slits, &Object::shape) > 0;
    const double least = slits ? 0 : 1.15 * amplitudes[amplitudes.size() * 975 / 1000];
    const double suited = (display == Display::intensity ? 2.2 : 3) * typical;
    return std::min(std::max({suited, least, bright / 5}), 1.15 * bright);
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
    if (const int planes = planes_for(scene_.view.display); planes > 0) require_memory(problem_->grid, planes);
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
        } while (drive_.steps() < steps && drive_.kicks.size() < most_kicks_in_batch && !reached(until) &&
                 !timeline_.due(step_, horizon()) && !turns_.due(horizon()) && !average_due() && !look_due() &&
                 !movers_.due(step_));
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
    for (const Poke& poke : timeline_.take_pokes(scene_, horizon())) apply_poke(*solver_, *problem_, poke);
    while (turns_.due(horizon())) take_turn(turns_.take());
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
    forcing_ = forcing_.updated(scene_, problem_, time());
}

void Simulation::take_turn(const Turns::Turn& turn) {
    if (!turn.changes.empty()) {
        Scene next = scene_;
        for (const Change& change : turn.changes) {
            set_setting(next, change.key, change.value);
            timeline_.release(change.key);
        }
        edit(std::move(next));
    }
    for (const Poke& poke : turn.pokes) apply_poke(*solver_, *problem_, poke);
}

void Simulation::replace_changes(std::vector<Change> changes) {
    turns_.replace_changes(changes, horizon());
    timeline_.replace_changes(changes, horizon());
}

void Simulation::look() {
    RunningMeans::Moment moment{.step = step_, .time = time(), .dt = problem_->dt, .rhythm = Rhythm::of(scene_)};
    if (const Source* source = reference_source(scene_)) {
        moment.frequency = source->frequency;
        if (source->signal == Signal::sine) moment.carrier = forcing_.signal(source - scene_.sources.data()).at(time());
    }
    means_->look(*solver_, moment);
}

void Simulation::arrange_means() {
    const Grid& grid = problem_->grid;
    Rect rect = means_wanted_ == Means::screens ? cells_for_screens(scene_, grid) : Rect{};
    if (means_wanted_ == Means::tank || scene_.view.display != Display::displacement) rect = grid.tank();
    if (rect.empty()) return means_.reset();
    const bool fresh = !means_ || means_->rect() != rect;
    if (fresh) means_.emplace(rect);
    const Source* reference = shows_phasor(scene_.view.display) ? reference_source(scene_) : nullptr;
    if (means_->refer_to(reference != nullptr ? reference->name : "") || fresh) look();
}

void Simulation::keep_means(Means wanted) {
    if (std::exchange(means_wanted_, wanted) != wanted) arrange_means();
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
    const int planes =
        planes_for(scene.view.display) - (problem->grid == problem_->grid ? planes_for(scene_.view.display) : 0);
    if (planes > 0) require_memory(problem->grid, planes);
    // A bad signal must be found before anything changes.
    std::optional<Forcing> forcing;
    if (recompiled || scene.sources != scene_.sources) forcing = forcing_.updated(scene, problem, time());
    const bool probes_move = probes_ && (recompiled || scene.probes != scene_.probes);
    if (probes_move) probes_->collect(*solver_, true);
    if (recompiled) change_problem(scene, std::move(problem));
    if (probes_move) probes_->attach(*solver_, problem_->grid, scene.probes);
    if (forcing) forcing_ = std::move(*forcing);
    scene_ = std::move(scene);
    movers_.adopt(std::move(pose), problem_->dt);
    arrange_means();
}

void Simulation::set(std::string_view key, const Value& value) {
    Scene next = scene_;
    set_setting(next, key, value);
    edit(std::move(next));
    timeline_.release(key);
}

void Simulation::poke(const Poke& poke) {
    if (reached(poke.time)) {
        apply_poke(*solver_, *problem_, poke);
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
        probes_->attach(*solver, problem_->grid, scene_.probes);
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
    const Display display = scene_.view.display;
    return {totals.energy, totals.peak,
            level,         std::isnormal(amplitude) ? amplitude : totals.peak,
            display,       display == Display::displacement ? 0 : range_suiting(*means_, scene_)};
}

void Simulation::record_probes(ProbeSink sink) {
    probes_.emplace(std::move(sink)).attach(*solver_, problem_->grid, scene_.probes);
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
    Patch mean = intensity_->mean(*solver_, rect);
    // A wall may have moved onto cells since the average began.
    for_each_cell(rect, [&](int i, int j) {
        if (problem_->cell(i, j).is_wall()) mean.at(i, j) = 0;
    });
    return mean;
}

}  // namespace wavetank
