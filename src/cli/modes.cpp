#include "modes/modes.hpp"

#include <array>

#include "base/interrupt.hpp"
#include "cli/outputs.hpp"
#include "cli/progress.hpp"
#include "io/npy.hpp"
#include "response/refinement.hpp"
#include "scene/import/open.hpp"
#include "sim/grid/shore.hpp"
#include "solvers/cpu/workers.hpp"

namespace wavetank {
namespace {

void write_shapes(OutputFile& file, const Modes& modes) {
    const Rect tank = modes.problem->grid.tank();
    const std::array<std::int64_t, 3> sides{std::ssize(modes.list), tank.height(), tank.width()};
    file.write(npy_header(sides, NpyType::float32));
    for (const Mode& mode : modes.list) {
        const Patch shape = without_walls(*modes.problem, modes.in_tank(mode));
        file.write(std::as_bytes(std::span(shape.values)));
    }
    file.close();
}

/// The change is null if the finer grid has another number of modes.
Json compared(const Modes& coarse, const Modes& fine) {
    Json frequencies = Json::array();
    for (const Mode& mode : fine.list) frequencies.push_back(mode.frequency);
    const std::optional<double> change = frequency_change(coarse, fine);
    return {{"resolution", fine.problem->grid.x.cells},
            {"frequencies", frequencies},
            {"change", {{"frequency", change ? Json(*change) : Json()}}}};
}

}  // namespace

void modes_command(const ModesOptions& options) {
    const Opened opened = open_scene(options.scene, options.settings);
    Warner warn;
    warn(opened.warnings);
    catch_interrupts();
    std::optional<OutputFile> shapes = open_array("--shapes", options.shapes);
    check_outputs(options, opened.scene, {options.shapes});
    const std::optional<Scene> finer = options.refine ? std::optional(refined(opened.scene)) : std::nullopt;
    const auto search = [&](const Scene& scene, const char* label) {
        Progress progress(label);
        const int threads = options.solver.threads > 0 ? options.solver.threads : usable_cores();
        const ModeRequest request{options.count, options.target, options.outside, threads};
        return find_modes(scene, request, [&](double share) { progress.show(share); });
    };
    const Modes modes = search(opened.scene, "finding modes");
    warn(modes.warnings);
    if (shapes) write_shapes(*shapes, modes);

    Json summary{{"modes", Json::array()}};
    for (const Mode& mode : modes.list) {
        summary["modes"].push_back({{"frequency", mode.frequency},
                                    {"q", mode.q ? Json(*mode.q) : Json()},
                                    {"degeneracy", mode.degeneracy},
                                    {"region", mode.region + 1}});
    }
    if (finer) summary["refined"] = compared(modes, search(*finer, "on the finer grid"));
    print_summary(summary);
    if (shapes) shapes->commit();
}

}  // namespace wavetank
