#include <fmt/format.h>

#include <cstdio>
#include <nlohmann/json.hpp>
#include <tuple>

#include "base/interrupt.hpp"
#include "base/stopwatch.hpp"
#include "base/tell.hpp"
#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "export/checks.hpp"
#include "gl/context.hpp"
#include "io/series.hpp"
#include "io/text.hpp"
#include "measure/export.hpp"
#include "measure/prediction.hpp"
#include "scene/files.hpp"
#include "scene/import/open.hpp"
#include "scene/schema/check.hpp"
#include "scene/wave_kind.hpp"
#include "sim/faintness.hpp"
#include "sim/grid/shore.hpp"
#include "sim/stepper.hpp"
#include "sim/warnings.hpp"

namespace wavetank {
namespace {

/// A run's files, all created before any work is done, and all complete before any replaces an older one.
class RunOutputs {
public:
    RunOutputs(const RunOptions& options, const Scene& scene) {
        require_distinct({options.field, options.intensity, options.probes, options.screens});
        open_array(field_, "--field", options.field);
        open_array(intensity_, "--intensity", options.intensity);
        if (options.screens) {
            if (scene.screens.empty()) throw InputError("--screens has nothing to write: the scene has no [[screen]]");
            screens_.emplace(open_table(*options.screens));
        }
        for (const Path& path : {options.field, options.intensity, options.probes, options.screens}) {
            if (!path) continue;
            spare_inputs(scene, *path, options.scene);
            spare_overridden_inputs(options.scene, options.settings, *path);
        }
        if (!options.probes) return;
        if (scene.probes.empty()) throw InputError("--probes has nothing to write: the scene has no [[probe]]");
        probes_.emplace(*options.probes, probe_columns(scene));
    }

    void attach(Simulation& simulation, double average_from) {
        if (intensity_ || screens_) simulation.average_from(average_from);
        if (!probes_) return;
        simulation.record_probes([this, &writer = *probes_, &clock = simulation.clock()](double time, auto values) {
            coarse_times_ = coarse_times_ || clock.coarse();
            writer.add(time, values);
        });
    }

    void write(Simulation& simulation) {
        require_strong_enough(simulation, intensity_ || screens_ ? Output::intensity : Output::field);
        const Rect tank = simulation.problem().grid.tank();
        const auto intensity = [&](Rect rect) { return simulation.intensity(rect).value(); };
        if (field_)
            write_field(*field_, tank,
                        [&](Rect band) { return without_walls(simulation.problem(), simulation.field(band)); });
        if (intensity_) write_field(*intensity_, tank, intensity);
        if (screens_) write_table(*screens_, screen_table(simulation, intensity));
        simulation.close_probes();
        if (!probes_) return;
        probes_->close();
        if (const auto warning = probes_->warning()) print_warning(*warning);
        if (coarse_times_) {
            print_warning(
                "the probes' time column cannot resolve the steps, which became too short for the time "
                "already run; count rows instead, or start the scene at its final scale");
        }
    }

    void commit() {
        if (field_) field_->commit();
        if (intensity_) intensity_->commit();
        if (screens_) screens_->commit();
        if (probes_) probes_->commit();
    }

private:
    using Path = std::optional<std::filesystem::path>;

    static void require_distinct(std::initializer_list<Path> paths) {
        std::vector<std::filesystem::path> seen;
        for (const Path& path : paths) {
            if (!path || path->empty()) continue;
            std::error_code error;  // creating the file will report it
            const std::filesystem::path whole =
                std::filesystem::weakly_canonical(std::filesystem::absolute(*path), error);
            if (error) continue;
            if (std::ranges::count(seen, whole) > 0) {
                throw InputError(fmt::format("two outputs are both named {}; give each its own file", path->string()));
            }
            seen.push_back(whole);
        }
    }

    static void open_array(std::optional<OutputFile>& file, std::string_view option, const Path& path) {
        if (!path) return;
        if (path->has_extension() && lower_extension(*path) != ".npy") {
            throw InputError(fmt::format("{} writes a NumPy array, so {} must end in .npy", option, path->string()));
        }
        file.emplace(*path);
    }

    std::optional<OutputFile> field_;
    std::optional<OutputFile> intensity_;
    std::optional<OutputFile> screens_;
    std::optional<SeriesWriter> probes_;
    bool coarse_times_ = false;
};

[[noreturn]] void refuse_empty_average(double from, double end) {
    throw InputError(
        fmt::format("--average-from is {:g} s, but the run ends at {:g} s; lower it or run for longer", from, end));
}

/// The predicted peaks of screens and probes. Warns of each prediction that names something missing.
nlohmann::ordered_json predictions_of(const Scene& scene) {
    nlohmann::ordered_json result;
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

}  // namespace

void run_command(const RunOptions& options) {
    Opened opened = open_scene(options.scene, options.settings);
    for (const std::string& warning : opened.warnings) print_warning(warning);
    Scene& scene = opened.scene;
    if (!options.steps && !options.time) throw InputError("say how long to run, with --steps N or --time T");
    catch_interrupts();
    RunOutputs outputs(options, scene);
    std::optional<gl::HeadlessContext> context;
    const std::optional<gl::Device> device = open_device(options.solver.backend, context);
    const auto simulation = std::make_unique<Simulation>(scene, solver_factory(options.solver, device));
    for (const std::string& warning : scene_warnings(scene, simulation->problem())) print_warning(warning);

    const std::int64_t steps = options.steps.value_or(Simulation::unlimited);
    const double until = options.time.value_or(infinity);
    if (options.time) require_reachable(*simulation, until);
    // Changes can alter dt, so with them the end is only known afterwards.
    const double dt = simulation->problem().dt;
    const double end = dt * std::min(static_cast<double>(steps), std::ceil(until / dt));
    if (scene.changes.empty() && options.average_from > end + dt / 2) refuse_empty_average(options.average_from, end);
    outputs.attach(*simulation, options.average_from);
    const Reading first = simulation->read();
    simulation->warm_up();

    const Stopwatch watch;
    {
        Progress progress("simulating");
        Stepper stepper(32);  // whole multiples of this let the solvers take their deepest sweeps
        while (simulation->steps() < steps && !simulation->reached(until)) {
            progress.show(std::max(static_cast<double>(simulation->steps()) / static_cast<double>(steps),
                                   simulation->time() / until));
            stepper.advance(*simulation, until, 0.2, steps);
        }
        simulation->finish();
    }
    const double seconds = watch.seconds();
    const Reading last = simulation->read();
    if (!simulation->reached(options.average_from)) refuse_empty_average(options.average_from, simulation->time());
    outputs.write(*simulation);
    throw_if_interrupted();

    const Problem& problem = simulation->problem();
    nlohmann::ordered_json summary{{"grid", {problem.grid.x.cells, problem.grid.y.cells}},
                                   {"cell", problem.grid.cell},
                                   {"dt", problem.dt},
                                   {"steps", simulation->steps()},
                                   {"time", simulation->time()},
                                   {"backend", simulation->backend()},
                                   {"energy", {{"start", first.energy}, {"end", last.energy}}},
                                   {"peak", last.peak},
                                   {"seconds", seconds}};
    if (const Tank& tank = simulation->scene().tank; tank.is_sound() || tank.is_light()) {
        const Quantity u = quantity_of(tank.wave);
        summary["quantity"] = {{"name", lower(u.name)}, {"unit", u.unit}};
    }
    if (auto predictions = predictions_of(simulation->scene()); !predictions.empty())
        summary["predictions"] = predictions;
    // A summary that is lost fails the command, and a failed command replaces no older file.
    fmt::print("{}\n", summary.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    if (std::fflush(stdout) != 0) throw Error("cannot write to standard output");
    outputs.commit();
}

}  // namespace wavetank
