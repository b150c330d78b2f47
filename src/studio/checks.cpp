#include "studio/checks.hpp"

#include <fmt/format.h>

#include "io/video.hpp"
#include "scene/save.hpp"
#include "sim/accuracy.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

std::vector<std::string> scene_warnings(const Scene& scene, const Problem& problem) {
    std::vector<std::string> warnings;
    if (const auto coarse = find_coarse_wave(scene, problem, scene.changes)) warnings.push_back(coarse->message());
    if (const auto message = find_walled_in(scene, problem)) warnings.push_back(*message);
    if (const auto message = find_phase_seam(scene, problem)) warnings.push_back(*message);
    return warnings;
}

void require_reachable(const Simulation& simulation, double time) {
    constexpr double most_steps = 1e12;
    const double dt = simulation.problem().dt;
    if (time / dt <= most_steps) return;
    throw InputError(
        fmt::format("reaching {:g} s takes {:.2g} steps of {:.3g} s, and the limit is {:g}; choose a time "
                    "that suits tank.speed and tank.size",
                    time, time / dt, dt, most_steps));
}

void spare_named_files(Scene scene, const std::filesystem::path& output) {
    rename_files(scene, [&](const std::filesystem::path& name) {
        const std::filesystem::path file = scene.folder / name;
        if (std::error_code ignored; equivalent(file, output, ignored) || is_frame_of(output, file)) {
            throw InputError(
                fmt::format("{}: the scene uses this file, so give the output another name", output.string()));
        }
        return name;
    });
}

}  // namespace wavetank
