#include <fmt/format.h>

#include <cstdio>

#include "cli/check/checks.hpp"
#include "cli/commands.hpp"
#include "gl/context.hpp"
#include "gl/loader.hpp"
#include "solvers/cpu/kernels.hpp"
#include "solvers/cpu/workers.hpp"

namespace wavetank {
namespace {

Verdict verdict_of(const Check& check, const Machine& machine) {
    try {
        Verdict verdict = check.run();
        const GLenum error = machine.device ? gl::take_error() : GLenum{GL_NO_ERROR};
        return error == GL_NO_ERROR ? verdict : Verdict{false, fmt::format("OpenGL reports error {:#06x}", error)};
    } catch (const Error& error) {
        return {false, error.what()};
    }
}

}  // namespace

void check_command(bool json) {
    CheckReport report{.simd = std::string(simd_target()), .threads = usable_cores()};
    const auto show = [&](const std::string& text) {
        if (!json) fmt::print("{}", text);
        std::fflush(stdout);
    };
    const auto add = [&](CheckResult result) { show(to_text(report.checks.emplace_back(std::move(result)))); };

    std::optional<gl::HeadlessContext> context;
    Verdict opened{true};
    try {
        context.emplace();
        report.device = gl::query_device();
        opened.detail = report.device->compute ? "draws and computes" : "draws, but cannot compute";
    } catch (const Error& error) {
        opened = {false, error.what()};
        report.notes.emplace_back("Without OpenGL there is no window and no `render`. `run` works, on the cpu solver.");
    }
    const Machine machine{report.device};
    if (machine.device && !machine.computes()) {
        report.notes.emplace_back(
            "The gl solver needs OpenGL 4.3, so it was not checked. wavetank uses the cpu solver here.");
    }
    show(heading_text(report));
    add({"OpenGL", opened});

    std::vector<Check> checks = solver_checks(machine);
    if (machine.device) std::ranges::move(view_checks(machine), std::back_inserter(checks));
    for (const Check& check : checks) add({check.name, verdict_of(check, machine)});
    const Check timing{"rates", [&] {
                           report.rates = measure_rates(machine);
                           return Verdict{true};
                       }};
    if (report.failures() == 0) {
        if (Verdict verdict = verdict_of(timing, machine); !verdict.ok) add({timing.name, std::move(verdict)});
    }

    fmt::print("{}", json ? to_json(report) : closing_text(report));
    std::fflush(stdout);
    if (report.failures() > 0) throw Error("this machine has failed the check");
}

}  // namespace wavetank
