#include "gui/panels/measuring/response.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <utility>

#include "gui/widgets/format.hpp"
#include "response/refinement.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// The least and the greatest, without NaNs. The low end is above the high one if there is nothing else.
Range spread_of(std::span<const double> values) {
    Range spread{infinity, -infinity};
    for (const double value : values) spread = {std::fmin(spread.low, value), std::fmax(spread.high, value)};
    return spread;
}

/// Of beams that symmetry makes equal, it takes the one that is nearest to the x axis.
std::size_t strongest_beam(std::span<const double> angles, std::span<const double> amplitudes, double top) {
    std::optional<std::size_t> best;
    const std::size_t round = angles.size() - 1;  // the last angle is the first again
    for (std::size_t n = 1; n <= round; ++n) {
        const bool beaten = amplitudes[n - 1] > amplitudes[n] || amplitudes[n % round + 1] > amplitudes[n];
        if (std::isnan(amplitudes[n]) || beaten || amplitudes[n] < 0.999 * top) continue;
        if (!best || std::abs(angles[n]) <= std::abs(angles[*best]) + 1e-9) best = n;
    }
    return best.value_or(0);
}

/// In degrees, between the places where the power has halved. NaN if it does not halve on both sides.
double beam_width(std::span<const double> amplitudes, std::size_t top) {
    const std::size_t round = amplitudes.size() - 1;
    const double half_power = amplitudes[top] / std::sqrt(2.0);
    const auto steps_to_edge = [&](std::size_t stride) -> double {
        for (std::size_t n = 0; n < round; ++n) {
            const double inner = amplitudes[(top + n * stride) % round];
            const double outer = amplitudes[(top + (n + 1) * stride) % round];
            if (std::isnan(outer) || outer < half_power)
                return static_cast<double>(n) + (inner - half_power) / (inner - outer);
        }
        return NAN;
    };
    return (steps_to_edge(1) + steps_to_edge(round - 1)) * 360 / static_cast<double>(round);
}

std::string beam_reading(std::span<const double> angles, std::span<const double> amplitudes) {
    const Range spread = spread_of(amplitudes);
    if (spread.high <= 0) return "nothing";
    if (spread.low > 0.98 * spread.high) return "even all round";
    const std::size_t top = strongest_beam(angles, amplitudes, spread.high);
    const std::string direction = format_to_within(angles[top], angles[1] - angles[0]);
    const double width = beam_width(amplitudes, top);
    if (std::isnan(width)) return fmt::format("strongest at {}°", direction);
    return fmt::format("strongest at {}°, {}° wide at half power", direction, format_to_within(width, 0.1));
}

/// Curve after curve, or the powers.
std::vector<double> values_of(const Response& response) {
    std::vector<double> values;
    for (const Curve& curve : response.findings.chart.curves)
        values.insert(values.end(), curve.values.begin(), curve.values.end());
    for (const ScreenPower& screen : response.powers) values.push_back(screen.power);
    return values;
}

}  // namespace

Response response_of(const Scene& scene, const Transmission& transmission) {
    const Range band{transmission.frequencies.front(), transmission.frequencies.back()};
    Response response{.scene = scene,
                      .findings = {.chart = {.key = "transmission",
                                             .title = "Transmission",
                                             .y_title = "Transmission",
                                             .x_column = "frequency",
                                             .x_title = "Frequency",
                                             .x_unit = "Hz",
                                             .x = transmission.frequencies,
                                             .home = band,
                                             .limits = band,
                                             .decibels = Decibels{.per_decade = 10}}},
                      .remark = "Power with the objects over that without",
                      .summary = fmt::format("The plot is under the tank. The pulse was followed for {}.",
                                             format_quantity(transmission.time, "s")),
                      .warnings = transmission.warnings};
    Chart& chart = response.findings.chart;
    for (std::size_t n = 0; n < transmission.screens.size(); ++n) {
        chart.curves.push_back({scene.screens[n].name, transmission.screens[n], n});
        Caption caption{.name = scene.screens[n].name, .color = n};
        if (const Range spread = spread_of(transmission.screens[n]); spread.low <= spread.high) {
            caption.reading =
                fmt::format("{} to {}", format_to_within(spread.low, 1e-3), format_to_within(spread.high, 1e-3));
            chart.two_sided = chart.two_sided || spread.low < -0.02 * spread.high;
        } else {
            caption.warning = "no power without the objects";
        }
        response.findings.captions.push_back(std::move(caption));
    }
    if (std::ranges::none_of(response.findings.captions,
                             [](const Caption& caption) { return caption.warning.empty(); }))
        chart.least_top = 1;
    response.table = chart.columns();
    return response;
}

Response response_of(const Scene& scene, const FarField& field) {
    const std::vector<double> amplitudes = field.amplitudes();
    const std::string name = field.scattered ? "Scattered wave" : "Far field";
    const std::string reading = beam_reading(field.angles, amplitudes);
    const double top = spread_of(amplitudes).high;
    const Chart chart{.key = "far_field",
                      .title = "Amplitude",
                      .y_title = "Amplitude",
                      .unit = std::string(quantity_of(scene.tank.wave).unit),
                      .x_unit = "°",
                      .x = field.angles,
                      .curves = {{name, amplitudes}},
                      .home = {-180, 180},
                      .limits = {-180, 180},
                      .decibels = Decibels{.zero = top > 0 ? top : 1, .depth = 40},
                      .polar = true};
    return {.scene = scene,
            .findings = {.chart = chart, .captions = {{.name = name, .reading = reading}}},
            .table = field.table(),
            .remark = fmt::format("At {}", format_quantity(field.frequency, "Hz")),
            .summary = fmt::format("{}.{}", capitalized(reading),
                                   field.scattered ? " This is only what the objects add to the source's wave." : ""),
            .warnings = field.warnings};
}

Response response_of(const Scene& scene, const SteadyWave& wave) {
    Response response{.scene = scene,
                      .table = {{.name = "screen"}, {.name = "power", .values = wave.power}},
                      .warnings = wave.warnings};
    for (std::size_t n = 0; n < wave.power.size(); ++n) {
        const Screen& screen = scene.screens[n];
        const Vec2 along = screen.to - screen.from;
        response.powers.push_back({screen.name, {along.y, -along.x}, wave.power[n]});
        response.table[0].labels.push_back(screen.name);
        response.table[0].values.push_back(static_cast<double>(n + 1));
    }
    return response;
}

Response measure_response(const Scene& scene, ResponseRequest request, const Runner& runner) {
    if (request.kind != ResponseKind::far_field && scene.screens.empty())
        throw InputError("there is no screen to measure the power through; place one across the wave's path");
    Response response;
    if (request.kind == ResponseKind::transmission) {
        if (request.band.low == 0 || request.band.high == 0) {
            const TransmissionRequest usual = usual_band(scene);
            if (request.band.low == 0) request.band.low = usual.low;
            if (request.band.high == 0) request.band.high = usual.high;
        }
        response = response_of(scene, transmission(scene, request.band, runner));
    } else {
        if (request.frequency == 0) request.frequency = usual_frequency(scene);
        response = request.kind == ResponseKind::power
                       ? response_of(scene, steady_wave(scene, request.frequency, runner))
                       : response_of(scene, far_field(scene, request.frequency, runner));
    }
    response.request = request;
    return response;
}

bool Response::holds_for(const Scene& now) const {
    const auto same_line = [](const Screen& a, const Screen& b) {
        return a.name == b.name && a.from == b.from && a.to == b.to;
    };
    if (request.kind != ResponseKind::far_field && !std::ranges::equal(scene.screens, now.screens, same_line))
        return false;
    return scene.tank == now.tank && scene.sources == now.sources && scene.view.reference == now.view.reference &&
           scene.folder == now.folder && std::ranges::equal(scene.objects, now.objects, &Object::acts_like);
}

void Response::compare_with(const Response& finer) {
    const std::vector<double> coarse = values_of(*this);
    const std::vector<double> fine = values_of(finer);
    // A transmission is a share already.
    const std::string amount =
        request.kind == ResponseKind::transmission
            ? format_round(greatest_change(coarse, fine))
            : fmt::format("{} % of the greatest value", format_round(100 * scaled_change(coarse, fine)));
    change =
        fmt::format("It changes by up to {} with cells of half the size{}.", amount, powers.empty() ? " (dashed)" : "");
    for (std::size_t n = 0; n < powers.size(); ++n) powers[n].finer = finer.powers[n].power;
    for (Curve curve : finer.findings.chart.curves) {
        curve.finer = true;
        findings.chart.curves.push_back(std::move(curve));
    }
    findings.captions.push_back(
        {.name = "Finer grid", .reading = fmt::format("differs by up to {}", amount), .finer = true});
    for (const std::string& warning : finer.warnings) {
        if (std::ranges::count(warnings, warning) == 0)
            warnings.push_back(fmt::format("on the finer grid, {}", warning));
    }
}

}  // namespace wavetank
