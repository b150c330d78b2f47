#include <fmt/core.h>

#include <cstdio>
#include <nlohmann/json.hpp>

#include "app/commands.hpp"
#include "app/interrupt.hpp"
#include "app/offline.hpp"
#include "app/progress.hpp"
#include "base/stopwatch.hpp"
#include "gl/context.hpp"
#include "io/npy.hpp"
#include "io/series.hpp"
#include "scene/load.hpp"

namespace wavetank {
namespace {

/// A run's files, all created before any work is done, and all complete before any replaces an older one.
class RunOutputs {
public:
    RunOutputs(const RunOptions& options, const Scene& scene) {
        require_distinct({options.field, options.intensity, options.probes});
        open_array(field_, "--field", options.field);
        open_array(intensity_, "--intensity", options.intensity);
        if (!options.probes) return;
        if (scene.probes.empty()) throw InputError("--probes has nothing to write: the scene has no [[probe]]");
        std::vector<std::string> names;
        names.reserve(scene.probes.size());
        for (const Probe& probe : scene.probes) names.push_back(probe.name);
        probes_.emplace(*options.probes, std::move(names));
    }

    void attach(Simulation& simulation, double average_from) {
        if (intensity_) simulation.average_from(average_from);
        if (!probes_) return;
        simulation.record_probes([&writer = *probes_](double time, auto values) { writer.add(time, values); });
    }

    void write(Simulation& simulation) {
        const Rect tank = simulation.problem().grid.tank();
        if (field_)
            write_array(*field_, tank, [&](Rect band) { return simulation.solver().read(Plane::current, band); });
        if (intensity_) write_array(*intensity_, tank, [&](Rect band) { return simulation.intensity(band).value(); });
        simulation.close_probes();
        if (probes_) probes_->close();
    }

    void commit() {
        if (field_) field_->commit();
        if (intensity_) intensity_->commit();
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

    template <class Read>
    static void write_array(OutputFile& file, Rect tank, Read read) {
        file.write(npy_header(tank.height(), tank.width(), NpyType::float32));
        for (const Rect band : tank.bands()) {
            const Patch patch = read(band);
            file.write(std::as_bytes(std::span(patch.values)));
        }
        file.close();
    }

    std::optional<OutputFile> field_;
    std::optional<OutputFile> intensity_;
    std::optional<SeriesWriter> probes_;
};

[[noreturn]] void refuse_empty_average(double from, double end) {
    throw InputError(
        fmt::format("--average-from is {:g} s, but the run ends at {:g} s; lower it or run for longer", from, end));
}

}  // namespace

void run_command(const RunOptions& options) {
    const Scene scene = load_scene(options.scene, options.settings);
    if (!options.steps && !options.time) throw InputError("say how long to run, with --steps N or --time T");
    catch_interrupts();
    RunOutputs outputs(options, scene);
    std::optional<gl::HeadlessContext> context;
    const std::optional<gl::Device> device = open_device(options.solver.backend, context);
    const std::unique_ptr<Simulation> simulation = start_simulation(scene, solver_factory(options.solver, device));

    const std::int64_t steps = options.steps.value_or(Simulation::unlimited);
    const double until = options.time.value_or(infinity);
    if (options.time) require_reachable(*simulation, until);
    // Changes can alter dt, so with them the end is only known afterwards.
    const double dt = simulation->problem().dt;
    const double end = dt * std::min(static_cast<double>(steps), std::ceil(until / dt));
    if (scene.changes.empty() && options.average_from > end + dt / 2) refuse_empty_average(options.average_from, end);
    outputs.attach(*simulation, options.average_from);
    const Reading first = simulation->read();
    simulation->solver().warm_up();

    const Stopwatch watch;
    {
        Progress progress("simulating");
        advance_in_slices(*simulation, steps, until, [&] {
            progress.show(std::max(static_cast<double>(simulation->steps()) / static_cast<double>(steps),
                                   simulation->time() / until));
        });
    }
    const double seconds = watch.seconds();
    const Reading last = simulation->read();
    if (!simulation->reached(options.average_from)) refuse_empty_average(options.average_from, simulation->time());
    outputs.write(*simulation);
    throw_if_interrupted();

    const Problem& problem = simulation->problem();
    const nlohmann::ordered_json summary{{"grid", {problem.grid.x.cells, problem.grid.y.cells}},
                                         {"cell", problem.grid.cell},
                                         {"dt", problem.dt},
                                         {"steps", simulation->steps()},
                                         {"time", simulation->time()},
                                         {"backend", simulation->solver().name()},
                                         {"energy", {{"start", first.energy}, {"end", last.energy}}},
                                         {"peak", last.peak},
                                         {"seconds", seconds}};
    // A summary that is lost fails the command, and a failed command replaces no older file.
    fmt::print("{}\n", summary.dump());
    if (std::fflush(stdout) != 0) throw Error("cannot write to standard output");
    outputs.commit();
}

}  // namespace wavetank
