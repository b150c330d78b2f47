#include "cli/outputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdio>

#include "base/interrupt.hpp"
#include "base/tell.hpp"
#include "scene/files.hpp"
#include "scene/import/open.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

void check_outputs(const SceneOptions& options, const Scene& scene, std::initializer_list<OutputPath> paths) {
    std::vector<std::filesystem::path> seen;
    for (const OutputPath& path : paths) {
        if (!path || path->empty()) continue;
        spare_inputs(scene, *path, options.scene);
        spare_overridden_inputs(options.scene, options.settings, *path);
        std::error_code error;  // creating the file will report it
        const std::filesystem::path whole = std::filesystem::weakly_canonical(std::filesystem::absolute(*path), error);
        if (error) continue;
        if (std::ranges::count(seen, whole) > 0)
            throw InputError(fmt::format("two outputs are both named {}; give each its own file", path->string()));
        seen.push_back(whole);
    }
}

std::optional<OutputFile> open_array(std::string_view option, const OutputPath& path) {
    if (!path) return std::nullopt;
    if (path->has_extension() && lower_extension(*path) != ".npy")
        throw InputError(fmt::format("{} writes a NumPy array, so {} must end in .npy", option, path->string()));
    return OutputFile(*path);
}

void print_summary(const Json& summary) {
    throw_if_interrupted();
    fmt::print("{}\n", summary.dump(-1, ' ', false, nlohmann::json::error_handler_t::replace));
    if (std::fflush(stdout) != 0) throw Error("cannot write to standard output");
}

void Warner::operator()(std::span<const std::string> warnings) {
    for (const std::string& warning : warnings) {
        if (given_.insert(warning).second) print_warning(warning);
    }
}

}  // namespace wavetank
