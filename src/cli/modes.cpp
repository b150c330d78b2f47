#include "modes/modes.hpp"

#include <array>
#include <tuple>

#include "base/interrupt.hpp"
#include "cli/outputs.hpp"
#include "cli/progress.hpp"
#include "io/npy.hpp"
#include "modes/mode_check.hpp"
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

Json refined_modes(const Scene& scene, const ModeRequest& request, const Modes& modes) {
    Progress progress("on the finer grid");
    const std::vector<double> changes =
        changes_on_finer_grid(scene, request, modes, [&](double share) { progress.show(share); });
    Json frequencies = Json::array();
    for (std::size_t n = 0; n < changes.size(); ++n) frequencies.push_back(modes.list[n].frequency * (1 + changes[n]));
    return {{"resolution", 2 * scene.tank.resolution},
            {"frequencies", frequencies},
            {"change", {{"frequency", greatest_found(changes).value_or(NAN)}}}};
}

}  // namespace

void modes_command(const ModesOptions& options) {
    const Opened opened = open_scene(options.scene, options.settings);
    Warner warn;
    warn(opened.warnings);
    catch_interrupts();
    std::optional<OutputFile> shapes = open_array("--shapes", options.shapes);
    check_outputs(options, opened.scene, {options.shapes});
    if (options.refine) std::ignore = refined(opened.scene);  // refuses a grid that is too large, before any work
    const int threads = options.solver.threads > 0 ? options.solver.threads : usable_cores();
    const ModeRequest request{options.count, options.target, options.outside, threads};
    const Modes modes = [&] {
        Progress progress("finding modes");
        return find_modes(opened.scene, request, [&](double share) { progress.show(share); });
    }();
    warn(modes.warnings);
    if (shapes) write_shapes(*shapes, modes);

    Json summary{{"modes", Json::array()}};
    for (const Mode& mode : modes.list) {
        summary["modes"].push_back({{"frequency", mode.frequency},
                                    {"q", mode.q ? Json(*mode.q) : Json()},
                                    {"degeneracy", mode.degeneracy},
                                    {"region", mode.region + 1}});
    }
    if (options.refine) summary["refined"] = refined_modes(opened.scene, request, modes);
    print_summary(summary);
    if (shapes) shapes->commit();
}

}  // namespace wavetank
