#include "base/interrupt.hpp"
#include "cli/outputs.hpp"
#include "cli/progress.hpp"
#include "gl/context.hpp"
#include "io/table.hpp"
#include "response/refinement.hpp"
#include "response/transmission.hpp"
#include "scene/import/open.hpp"

namespace wavetank {

void spectrum_command(const SpectrumOptions& options) {
    const Opened opened = open_scene(options.scene, options.settings);
    const Scene& scene = opened.scene;
    Warner warn;
    warn(opened.warnings);
    catch_interrupts();
    OutputFile file = open_table(options.output);
    check_outputs(options, scene, {options.output});
    const std::optional<Scene> finer = options.refine ? std::optional(refined(scene)) : std::nullopt;
    TransmissionRequest request =
        options.band ? TransmissionRequest{options.band->x, options.band->y} : usual_band(scene);
    request.points = options.points.value_or(request.points);
    request.time = options.time;

    std::optional<gl::HeadlessContext> context;
    const SolverFactory solver = solver_factory(options.solver, open_device(options.solver.backend, context));
    const auto measure = [&](const Scene& tank, const char* label) {
        Progress progress(label);
        return transmission(tank, request, {solver, [&](double share) { progress.show(share); }});
    };
    const Transmission result = measure(scene, "following the pulse");
    warn(result.warnings);
    std::vector<Column> columns{{"frequency", result.frequencies}};
    for (std::size_t n = 0; n < scene.screens.size(); ++n)
        columns.push_back({scene.screens[n].name, result.screens[n]});
    write_table(file, columns);

    Json summary{{"band", {request.low, request.high}}, {"points", request.points}, {"time", result.time}};
    if (finer) {
        const Transmission fine = measure(*finer, "on the finer grid");
        summary["refined"]["resolution"] = finer->tank.resolution;
        for (std::size_t n = 0; n < scene.screens.size(); ++n)
            summary["refined"]["change"][scene.screens[n].name] = greatest_change(result.screens[n], fine.screens[n]);
    }
    print_summary(summary);
    file.commit();
}

}  // namespace wavetank
