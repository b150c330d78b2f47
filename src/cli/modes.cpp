#include "modes/modes.hpp"

#include <fmt/format.h>

#include <array>
#include <cstdio>
#include <nlohmann/json.hpp>

#include "base/interrupt.hpp"
#include "base/tell.hpp"
#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "io/files.hpp"
#include "io/npy.hpp"
#include "scene/files.hpp"
#include "scene/import/open.hpp"
#include "sim/grid/shore.hpp"
#include "solvers/cpu/workers.hpp"

namespace wavetank {
namespace {

OutputFile open_shapes(const ModesOptions& options, const Scene& scene) {
    const std::filesystem::path& path = *options.shapes;
    if (path.has_extension() && lower_extension(path) != ".npy")
        throw InputError(fmt::format("--shapes writes a NumPy array, so {} must end in .npy", path.string()));
    spare_inputs(scene, path, options.scene);
    spare_overridden_inputs(options.scene, options.settings, path);
    return OutputFile(path);
}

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

}  // namespace

void modes_command(const ModesOptions& options) {
    const Opened opened = open_scene(options.scene, options.settings);
    for (const std::string& warning : opened.warnings) print_warning(warning);
    catch_interrupts();
    std::optional<OutputFile> shapes;
    if (options.shapes) shapes.emplace(open_shapes(options, opened.scene));
    const Modes modes = [&] {
        Progress progress("finding modes");
        const int threads = options.solver.threads > 0 ? options.solver.threads : usable_cores();
        const ModeRequest request{options.count, options.target, options.outside, threads};
        return find_modes(opened.scene, request, [&](double share) { progress.show(share); });
    }();
    for (const std::string& warning : modes.warnings) print_warning(warning);
    if (shapes) write_shapes(*shapes, modes);
    throw_if_interrupted();

    using Json = nlohmann::ordered_json;
    Json list = Json::array();
    for (const Mode& mode : modes.list) {
        list.push_back({{"frequency", mode.frequency},
                        {"q", mode.q ? Json(*mode.q) : Json()},
                        {"degeneracy", mode.degeneracy},
                        {"region", mode.region + 1}});
    }
    fmt::print("{}\n", Json{{"modes", list}}.dump());
    if (std::fflush(stdout) != 0) throw Error("cannot write to standard output");
    if (shapes) shapes->commit();
}

}  // namespace wavetank
