#include "cli/bench/report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>
#include <utility>

namespace wavetank {

std::string to_table(const BenchReport& report) {
    std::string text = fmt::format("CPU      {}, {} threads\nOpenGL   {}\n", report.simd, report.threads,
                                   report.renderer.empty() ? "not available" : report.renderer);
    if (!report.kernel.empty()) text += fmt::format("Kernel   {}\n", report.kernel);
    int side = 0;
    for (const SolverResult& result : report.solvers) {
        if (std::exchange(side, result.side) != result.side) {
            text += fmt::format("\n{:<32}{:>12}   {:<32}{}\n", fmt::format("{0} x {0}, random field", side), "Gcells/s",
                                "ratio", "differs from wavetank by");
        }
        const auto baseline = std::ranges::find(report.solvers, result.baseline, &SolverResult::id);
        const std::string ratio =
            result.id == result.baseline ? "" : fmt::format("{:.2f} x {}", result.ratio, baseline->name);
        std::string line = fmt::format("  {:<30}{:>12.2f}   {:<32}{}", result.name, result.rate / 1e9, ratio,
                                       result.difference ? fmt::format("{:.0e}", *result.difference) : "");
        text += line.erase(line.find_last_not_of(' ') + 1) + '\n';
    }
    if (!report.step_calls.empty()) {
        text += fmt::format("\n{:<32}{:>12}{:>10}{:>13}\n", "Each step on gl", "dispatches", "barriers", "allocations");
    }
    for (const StepCalls& calls : report.step_calls) {
        text += fmt::format("  {:<30}{:>12.3g}{:>10.3g}{:>13.3g}\n", calls.name, calls.dispatches, calls.barriers,
                            calls.allocations);
    }
    if (!report.frames.empty()) {
        text +=
            fmt::format("\n{:<32}{:>12}{:>10}{:>8}   quality\n",
                        report.frames_in_window ? "Frames of a 1280 x 720 window" : "Frames at 1280 x 720, no window",
                        "steps each", "ms", "fps");
    }
    for (const FrameResult& frame : report.frames) {
        text += fmt::format("  {:<30}{:>12.1f}{:>10.1f}{:>8.0f}   {}\n",
                            fmt::format("{} at {}, {}", frame.scene, frame.side, frame.view), frame.steps,
                            1e3 * frame.seconds, 1 / frame.seconds, frame.quality);
    }
    return text + fmt::format("\nMoving an object at {0} x {0} takes {1:.1f} ms.\n", report.edit_side,
                              1e3 * report.edit_seconds);
}

std::string to_json(const BenchReport& report) {
    using Json = nlohmann::ordered_json;
    Json solvers = Json::array();
    for (const SolverResult& result : report.solvers) {
        solvers.push_back({{"id", result.id},
                           {"name", result.name},
                           {"grid", {result.side, result.side}},
                           {"cells_per_second", result.rate},
                           {"baseline", result.baseline},
                           {"ratio", result.ratio},
                           {"difference", result.difference ? Json(*result.difference) : Json()}});
    }
    Json step_calls = Json::array();
    for (const StepCalls& calls : report.step_calls) {
        step_calls.push_back({{"id", calls.id},
                              {"name", calls.name},
                              {"dispatches", calls.dispatches},
                              {"barriers", calls.barriers},
                              {"allocations", calls.allocations}});
    }
    Json frames = Json::array();
    for (const FrameResult& frame : report.frames) {
        frames.push_back({{"scene", frame.scene},
                          {"resolution", frame.side},
                          {"view", frame.view},
                          {"window", report.frames_in_window},
                          {"steps", frame.steps},
                          {"quality", frame.quality},
                          {"seconds", frame.seconds}});
    }
    const Json whole{{"renderer", report.renderer},
                     {"kernel", report.kernel},
                     {"simd", report.simd},
                     {"threads", report.threads},
                     {"solvers", solvers},
                     {"gl_step", step_calls},
                     {"frames", frames},
                     {"edit", {{"resolution", report.edit_side}, {"seconds", report.edit_seconds}}}};
    return whole.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace wavetank
