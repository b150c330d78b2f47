#include <fmt/format.h>

#include "cli/bench/measure.hpp"
#include "cli/bench/rewind.hpp"
#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "gl/context.hpp"
#include "scene/toml/load.hpp"
#include "solvers/cpu/kernels.hpp"
#include "solvers/cpu/workers.hpp"
#include "solvers/gl/tuning.hpp"

namespace wavetank {
namespace {

BenchReport measure_all(Effort effort) {
    Progress progress("measuring");
    const auto ticks = static_cast<double>(effort.sides.size() * effort.rounds + frame_cases);
    effort.tick = [&, done = 0]() mutable { progress.show(++done / ticks); };
    progress.show(0);

    BenchReport report{.simd = std::string(simd_target()), .threads = usable_cores()};
    std::optional<gl::HeadlessContext> context;
    const std::optional<gl::Device> device = open_device(Backend::automatic, context);
    if (device) report.renderer = device->renderer;
    if (device && device->compute)
        report.kernel = tuned_shape(*device, std::make_shared<Kernels>(), tuning_memo()).describe();
    for (const int side : effort.sides) {
        for (SolverResult& result : measure_solvers(side, device, effort)) report.solvers.push_back(std::move(result));
    }
    if (device && device->compute) report.step_calls = count_step_calls(*device);
    report.edit_side = effort.sides.front();
    report.edit_seconds = measure_edit(report.edit_side, effort);
    if (!device) return report;

    context.reset();  // a thread cannot hold an EGL context and a window's at once
    try {
        report.frames = measure_window_frames(effort);
        report.frames_in_window = true;
    } catch (const Error&) {
        context.emplace();
        report.frames = measure_offscreen_frames(*device, effort);
    }
    return report;
}

}  // namespace

void bench_command(bool json, bool quick) {
    const BenchReport report = measure_all(quick ? Effort{{256}, 3, 0.01, 0.1} : Effort{});
    fmt::print("{}", json ? to_json(report) : to_table(report));
}

void bench_rewind_command(std::vector<std::string> scenes, bool json, bool quick) {
    const bool all = scenes.empty();
    if (all) {
        for (const std::string_view name : builtin_scene_names()) scenes.emplace_back(name);
    }
    std::vector<RewindResult> results;
    for (const std::string& name : scenes) {
        results.push_back(measure_rewind(name, all ? builtin_scene(name) : load_scene(name), quick ? 2 : 100));
        if (json) continue;
        fmt::print("{}{}", results.size() == 1 ? rewind_heading() : "", to_row(results.back()));
        std::fflush(stdout);
    }
    if (json) fmt::print("{}", to_json(results));
}

}  // namespace wavetank
