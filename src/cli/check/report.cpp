#include "cli/check/report.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "wavetank/version.hpp"

namespace wavetank {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::string_view system_name =
#ifdef _WIN32
    "Windows";
#elif defined(__APPLE__)
    "macOS";
#elif defined(__linux__)
    "Linux";
#else
    "Unix";
#endif

std::string rates_text(const Rates& rates) {
    std::string text =
        fmt::format("\nOpen water, {0} x {0}\n  {1:<18}{2:7.2f} Gcells/s\n", rates.side, "cpu", rates.cpu / 1e9);
    if (rates.bandwidth == 0) return text;
    const auto add = [&](std::string_view name, double rate, const std::string& kernel) {
        if (rate == 0) return;
        text += fmt::format("  {:<18}{:7.2f} Gcells/s {:4.0f} % of the bandwidth   {}\n", name, rate / 1e9,
                            100 * rates.share(rate), kernel);
    };
    add("gl, single steps", rates.single, rates.single_kernel);
    add("gl, fused steps", rates.fused, rates.fused_kernel);
    return text + fmt::format("  {:<18}{:7.1f} GB/s, by a copy on the device. A single step moves 12 bytes a cell.\n",
                              "bandwidth", rates.bandwidth / 1e9);
}

Json rates_json(const Rates& rates) {
    const auto of_device = [&](double rate, const std::string& kernel) {
        if (rate == 0) return Json();
        return Json{{"cells_per_second", rate}, {"bandwidth_share", rates.share(rate)}, {"kernel", kernel}};
    };
    return {{"grid", {rates.side, rates.side}},
            {"cpu", {{"cells_per_second", rates.cpu}}},
            {"gl_single", of_device(rates.single, rates.single_kernel)},
            {"gl_fused", of_device(rates.fused, rates.fused_kernel)},
            {"bandwidth", rates.bandwidth > 0 ? Json(rates.bandwidth) : Json()}};
}

}  // namespace

std::string heading_text(const CheckReport& report) {
    std::string text =
        fmt::format("wavetank {} on {}\nCPU       {}, {} threads\n", version, system_name, report.simd, report.threads);
    if (const auto& device = report.device) {
        text += fmt::format("Renderer  {}{}\nOpenGL    {}\n", device->renderer, device->software ? ", in software" : "",
                            device->version);
    }
    return text + '\n';
}

std::string to_text(const CheckResult& check) {
    return fmt::format("{:<6}{:<31} {}\n", check.verdict.ok ? "ok" : "FAIL", check.name, check.verdict.detail);
}

std::string closing_text(const CheckReport& report) {
    std::string text = report.rates ? rates_text(*report.rates) : "";
    text += '\n';
    for (const std::string& note : report.notes) text += note + '\n';
    if (report.failures() == 0) return text + fmt::format("All {} checks passed.\n", report.checks.size());
    return text + fmt::format("{} of {} checks failed.\n", report.failures(), report.checks.size());
}

std::string to_json(const CheckReport& report) {
    Json checks = Json::array();
    for (const auto& [name, verdict] : report.checks)
        checks.push_back({{"name", name}, {"ok", verdict.ok}, {"detail", verdict.detail}});
    const gl::Device device = report.device.value_or(gl::Device{});
    const Json whole{{"ok", report.failures() == 0},
                     {"version", version},
                     {"system", system_name},
                     {"renderer", device.renderer},
                     {"opengl", device.version},
                     {"simd", report.simd},
                     {"threads", report.threads},
                     {"checks", checks},
                     {"rates", report.rates ? rates_json(*report.rates) : Json()},
                     {"notes", report.notes}};
    return whole.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace wavetank
