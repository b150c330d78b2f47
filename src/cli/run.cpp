#include <fmt/format.h>

#include <tuple>

#include "base/interrupt.hpp"
#include "base/stopwatch.hpp"
#include "base/tell.hpp"
#include "cli/finer_run.hpp"
#include "cli/progress.hpp"
#include "cli/run_outputs.hpp"
#include "cli/steady_outputs.hpp"
#include "gl/context.hpp"
#include "io/text.hpp"
#include "measure/prediction.hpp"
#include "scene/import/open.hpp"
#include "scene/schema/check.hpp"
#include "scene/wave_kind.hpp"
#include "sim/stepper.hpp"
#include "sim/warnings.hpp"

namespace wavetank {
namespace {

[[noreturn]] void refuse_empty_average(double from, double end) {
    throw InputError(
        fmt::format("--average-from is {:g} s, but the run ends at {:g} s; lower it or run for longer", from, end));
}

/// The predicted peaks of screens and probes. Warns of each prediction that names something missing.
Json predictions_of(const Scene& scene) {
    Json result;
    const auto warn = [](std::string_view kind, const std::string& name, const Predictor& predictor) {
        if (predictor.complaint().empty()) return;
        print_warning(
            fmt::format("a prediction of {} is left out: {}", kind_and_name(kind, name), predictor.complaint()));
    };
    for (const Screen& screen : scene.screens) {
        Predictor predictor(scene);
        if (!screen.predicted_peaks.empty()) result["screens"][screen.name] = predictor.values(screen.predicted_peaks);
        std::ignore = predictor.theory(screen.predicted_displacement, Theory::Over::line_and_time);
        std::ignore = predictor.theory(screen.predicted_intensity, Theory::Over::line);
        warn("screen", screen.name, predictor);
    }
    for (const Probe& probe : scene.probes) {
        if (probe.predicted_frequencies.empty()) continue;
        Predictor predictor(scene);
        result["probes"][probe.name] = predictor.values(probe.predicted_frequencies);
        warn("probe", probe.name, predictor);
    }
    return result;
}

void check_length(const RunOptions& options, const Scene& scene, const Simulation& simulation) {
    if (options.time) require_reachable(simulation, *options.time);
    // Changes can alter dt, so with them the end is only known afterwards.
    const double dt = simulation.problem().dt;
    const double end =
        dt * (options.time ? std::ceil(*options.time / dt) : static_cast<double>(options.steps.value_or(0)));
    if (scene.changes.empty() && options.average_from > end + dt / 2) refuse_empty_average(options.average_from, end);
}

/// Returns the seconds that it took.
double step_to_end(const RunOptions& options, Simulation& simulation, RunOutputs& outputs) {
    const std::int64_t steps = options.steps.value_or(options.time ? Simulation::unlimited : 0);
    const double until = options.time.value_or(infinity);
    simulation.warm_up();
    const Stopwatch watch;
    Progress progress("simulating");
    Stepper stepper(32);  // whole multiples of this let the solvers take their deepest sweeps
    for (double next = outputs.write_due_fields(simulation); simulation.steps() < steps && !simulation.reached(until);
         next = outputs.write_due_fields(simulation)) {
        progress.show(
            std::max(static_cast<double>(simulation.steps()) / static_cast<double>(steps), simulation.time() / until));
        stepper.advance(simulation, std::min(until, next), 0.2, steps);
    }
    simulation.finish();
    return watch.seconds();
}

Json summary_of(const Simulation& simulation, const Reading& first, const Reading& last, double seconds) {
    const Problem& problem = simulation.problem();
    Json summary{{"grid", {problem.grid.x.cells, problem.grid.y.cells}},
                 {"cell", problem.grid.cell},
                 {"dt", problem.dt},
                 {"steps", simulation.steps()},
                 {"time", simulation.time()},
                 {"backend", simulation.backend()},
                 {"energy", {{"start", first.energy}, {"end", last.energy}}},
                 {"peak", last.peak},
                 {"seconds", seconds}};
    if (const Tank& tank = simulation.scene().tank; tank.is_sound() || tank.is_light()) {
        const Quantity u = quantity_of(tank.wave);
        summary["quantity"] = {{"name", lower(u.name)}, {"unit", u.unit}};
    }
    if (auto predictions = predictions_of(simulation.scene()); !predictions.empty())
        summary["predictions"] = predictions;
    return summary;
}

}  // namespace

void run_command(const RunOptions& options) {
    const Opened opened = open_scene(options.scene, options.settings);
    const Scene& scene = opened.scene;
    Warner warn;
    warn(opened.warnings);
    const bool timed = options.steps || options.time;
    const bool needs_time = options.field || options.intensity || options.probes || options.screens;
    if (!timed && (needs_time || !options.wants_steady_wave()))
        throw InputError("say how long to run, with --steps N or --time T");
    catch_interrupts();
    RunOutputs outputs(options, scene);
    SteadyOutputs steady(options, scene);
    check_outputs(
        options, scene,
        {options.field, options.intensity, options.probes, options.screens, options.phasors, options.far_field});
    std::optional<FinerRun> finer;
    if (options.refine) finer.emplace(options, scene);
    std::optional<gl::HeadlessContext> context;
    const SolverFactory solver = solver_factory(options.solver, open_device(options.solver.backend, context));
    const auto simulation = std::make_unique<Simulation>(scene, solver);
    if (timed) warn(scene_warnings(scene, simulation->problem()));
    if (!timed &&
        std::ranges::any_of(scene.changes, [](const Change& change) { return change.time + change.over > 0; }))
        print_warning(
            "the steady wave is that of the scene before its changes; --time T takes the scene as it is then");

    check_length(options, scene, *simulation);
    outputs.attach(*simulation, finer ? finer->probe_sink() : nullptr);
    const Reading first = simulation->read();
    const double seconds = step_to_end(options, *simulation, outputs);
    Json summary = summary_of(*simulation, first, simulation->read(), seconds);
    if (!simulation->reached(options.average_from)) refuse_empty_average(options.average_from, simulation->time());
    outputs.write(*simulation, summary);
    if (finer)
        summary["refined"] = {{"resolution", finer->resolution()},
                              {"change", timed ? finer->changes(*simulation, solver) : Json::object()}};
    steady.write(simulation->scene(), solver, summary, warn);
    print_summary(summary);
    outputs.commit();
    steady.commit();
}

}  // namespace wavetank
