#include "gui/panels/measuring/probe_charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "gui/widgets/format.hpp"
#include "measure/landmarks.hpp"
#include "measure/prediction.hpp"
#include "measure/rhythm.hpp"
#include "measure/spectrum.hpp"
#include "scene/wave_kind.hpp"

namespace wavetank {
namespace {

/// The prediction for the strongest of the peaks that have one, or else the first prediction.
const Comparison& most_telling(std::span<const Comparison> comparisons) {
    return *std::ranges::max_element(comparisons, {}, [](const Comparison& comparison) {
        return comparison.match.measured ? comparison.match.measured->height : 0;
    });
}

Caption probe_caption(const Probe& probe, std::size_t color, std::span<const Peak> peaks,
                      std::span<const Comparison> comparisons) {
    Caption caption{.name = probe.name, .color = color};
    const std::optional<Peak> top = highest_of(peaks);
    if (top) caption.reading = format_reading(top->place, top->place, "Hz");
    if (comparisons.empty()) return caption;
    const Comparison& best = most_telling(comparisons);
    caption.comparison = fmt::format("theory {}", best.predicted);
    if (!best.match.measured) return caption;
    const bool same = best.match.measured->place == top->place;
    if (!same) caption.comparison = fmt::format("and {}, theory {}", best.measured, best.predicted);
    caption.difference = fmt::format("difference {}", best.difference);
    return caption;
}

/// Theory has a beat frequency if it predicts just the two tones.
Caption beat_caption(double frequency, std::size_t color, std::span<const Comparison> tones) {
    Caption caption{.name = "Beats", .color = color, .reading = format_quantity(frequency, "Hz")};
    if (tones.size() == 2) {
        const double gap = std::abs(tones[0].match.predicted - tones[1].match.predicted);
        caption.comparison = fmt::format("theory {}", format_quantity(gap, "Hz"));
    }
    return caption;
}

/// The frequency of the highest that is not far weaker than `top`.
double last_clear_peak(std::span<const Peak> peaks, const Peak& top) {
    double last = 0;
    for (const Peak& peak : peaks) {
        if (peak.height > top.height / 8) last = std::max(last, peak.place);
    }
    return last;
}

/// Those that stand clear, and in any case those that are read out.
std::vector<Peak> peaks_to_label(const Spectrum& spectrum, std::span<const Comparison> comparisons) {
    std::vector<Peak> peaks = spectrum.peaks;
    const double highest = highest_of(peaks).value_or(Peak{}).height;
    std::erase_if(peaks, [&](const Peak& peak) {
        const auto compares = [&](const Comparison& comparison) {
            return comparison.match.measured && comparison.match.measured->place == peak.place;
        };
        return peak.height < highest && std::ranges::none_of(comparisons, compares) &&
               !stands_clear(spectrum.frequencies, spectrum.amplitudes, peak);
    });
    return peaks;
}

/// A steady sound has the level of its latest half, once it has arrived. Anything else has that of its highest peak.
std::string sound_level_of(std::span<const float> pressure, bool steady) {
    if (steady) pressure = pressure.last((pressure.size() + 1) / 2);
    double sum = 0;
    double highest = 0;
    for (const double value : pressure) {
        if (std::isnan(value)) continue;  // from before the probe was placed
        sum += value * value;
        highest = std::max(highest, value * value);
    }
    return steady ? format_sound_level(sum / static_cast<double>(pressure.size()))
                  : fmt::format("peak {}", format_sound_level(highest));
}

}  // namespace

bool is_pulsed(const Scene& scene) {
    return std::ranges::none_of(scene.sources, [](const Source& source) {
        return source.is_hull() || (source.has_signal() && !source.sends_bursts() && source.stop == infinity);
    });
}

double natural_span(const Scene& scene) {
    constexpr double periods = 16;
    const Rhythm rhythm = Rhythm::of(scene);
    if (!rhythm.periodic || !rhythm.lasting) return infinity;
    // A pulse that has time to cross the tank before the next one is an event of its own.
    const bool apart = rhythm.period >= WaveKind(scene).crossing_time() / 2;
    if (apart && is_pulsed(scene)) return rhythm.period;
    return std::clamp(rhythm.highest > 0 ? periods / rhythm.highest : 0, 4 * rhythm.period, periods * rhythm.period);
}

Chart time_chart(const Scene& scene, const ProbeLog& log, double now) {
    const Quantity u = WaveKind(scene.tank).quantity();
    Chart chart{.key = "trace",
                .title = std::string(u.name),
                .y_title = std::string(u.name),
                .unit = std::string(u.unit),
                .x_column = "time",
                .x_title = "Time",
                .x_unit = "s",
                .origin = now,
                .two_sided = true};
    const double oldest = log.all().count > 0 ? log.times(log.all()).front() : now;
    const double natural = natural_span(scene);
    const double span = natural < infinity ? natural : std::max(now - oldest, WaveKind(scene).crossing_time());
    const double end = std::max(now, oldest + span);
    chart.home = {end - span, end};
    chart.limits = {oldest, end};
    return chart;
}

Chart trace_chart(const Scene& scene, const ProbeLog& log, std::span<const PlottedProbe> probes, double now,
                  std::optional<Range> zoom) {
    Chart chart = time_chart(scene, log, now);
    const Range shown = zoom ? Range{now + zoom->low, now + zoom->high} : chart.home;
    const ProbeLog::Rows rows = log.between(shown.low, shown.high);
    const std::span<const double> times = log.times(rows);
    chart.x.assign(times.begin(), times.end());
    Predictor predictor(scene);
    for (const auto& [number, color] : probes) {
        const Probe& probe = scene.probes[number];
        const std::span<const float> values = log.values(number, rows);
        chart.curves.push_back({probe.name, {values.begin(), values.end()}, color});
        if (const auto theory = predictor.theory(probe.predicted_displacement, Theory::Over::time)) {
            Curve curve{fmt::format("{} (theory)", probe.name), chart.x, color, true};
            for (double& value : curve.values) value = (*theory)(0, probe.position, value);
            chart.curves.push_back(std::move(curve));
        }
    }
    return chart;
}

Findings spectrum_findings(const Scene& scene, const ProbeLog& log, std::span<const PlottedProbe> probes, Range times,
                           double faint) {
    Findings findings{.chart = {.key = "spectrum",
                                .title = "Spectrum",
                                .y_title = "Amplitude",
                                .unit = std::string(WaveKind(scene.tank).quantity().unit),
                                .x_column = "frequency",
                                .x_title = "Frequency",
                                .x_unit = "Hz",
                                .least_top = faint,
                                .labels_dots = true}};
    Chart& chart = findings.chart;
    // A sine reads the level of its mean square, as in the display.
    const Quantity u = quantity_of(scene.tank.wave);
    chart.decibels = Decibels{.zero = std::sqrt(2 * u.zero_decibels), .depth = 100, .unit = u.decibel_unit};
    const ProbeLog::Rows rows = log.between(times.low, times.high);
    Predictor predictor(scene);
    double widest = 0;
    bool any_theory = false;
    std::optional<Caption> beats;
    const bool steady = !scene.sources.empty() && std::ranges::all_of(scene.sources, &Source::is_steady);
    for (const auto& [number, color] : probes) {
        const Probe& probe = scene.probes[number];
        Spectrum spectrum = spectrum_of(log.times(rows), log.values(number, rows));
        std::erase_if(spectrum.peaks, [&](const Peak& peak) { return peak.height < faint; });
        const std::size_t first = findings.comparisons.size();
        const std::optional<Peak> top = highest_of(spectrum.peaks);
        for (const Match& match : match_peaks(predictor.values(probe.predicted_frequencies), spectrum.peaks)) {
            findings.comparisons.push_back(Comparison::of(probe.name, match, match.predicted, "Hz"));
            chart.marks.push_back(match.predicted);
        }
        const std::span<const Comparison> comparisons = std::span(findings.comparisons).subspan(first);
        const std::vector<Peak> clear = peaks_to_label(spectrum, comparisons);
        chart.dots.insert(chart.dots.end(), clear.begin(), clear.end());
        if (top) widest = std::max(widest, 1.5 * last_clear_peak(spectrum.peaks, *top));
        findings.captions.push_back(probe_caption(probe, color, spectrum.peaks, comparisons));
        findings.captions.back().peaks = clear;
        if (top && scene.tank.is_sound())
            findings.captions.back().level = sound_level_of(log.values(number, rows), steady);
        if (const auto beat = steady ? beat_frequency(spectrum.peaks) : std::nullopt)
            beats = beat_caption(*beat, color, comparisons);
        any_theory = predictor.theory(probe.predicted_displacement, Theory::Over::time) || any_theory;
        chart.x = std::move(spectrum.frequencies);
        chart.curves.push_back({probe.name, std::move(spectrum.amplitudes), color});
    }
    if (beats) findings.captions.push_back(std::move(*beats));
    if (any_theory || !chart.marks.empty()) findings.captions.push_back({.name = "Theory", .predicted = true});
    // Predictions say which part matters, as in a drum whose higher modes crowd together.
    if (!chart.marks.empty()) widest = 1.3 * std::ranges::max(chart.marks);
    const Rhythm rhythm = Rhythm::of(scene);
    widest = std::max({widest, 1.5 * rhythm.highest, chart.marks.empty() ? 2 / WaveKind(scene).crossing_time() : 0});
    if (!std::isnormal(widest)) widest = 1;
    const double step = round_down(widest / 2);
    chart.home = {0, step * std::ceil(widest / step)};
    chart.limits = {0, std::max(chart.home.high, chart.x.empty() ? 0 : chart.x.back())};
    if (chart.dots.empty()) chart.note = probes.empty() ? "Choose probes in the Measure tab" : "No peak yet";
    findings.complaint = predictor.complaint();
    return findings;
}

}  // namespace wavetank
