#include "gui/panels/measuring/screen_charts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <tuple>
#include <utility>

#include "gui/widgets/overlays/fringes.hpp"
#include "measure/landmarks.hpp"
#include "scene/wave_kind.hpp"

namespace wavetank {
namespace {

/// Lower bumps than this share of the brightest fringe are ripples on it.
constexpr double least_fringe = 0.04;
/// A peak within this share of a screen's half length from its middle counts as central.
constexpr double central_share = 0.125;
/// A peak within this share of it reads as 0.
constexpr double dead_centre_share = 1e-3;

/// The format that says which of `peaks` is the one at `s`.
std::string_view peak_words(double s, std::vector<double> peaks, const std::vector<double>& subsidiary,
                            double half_length) {
    if (std::abs(s) < central_share * half_length) return "central peak at {}";
    const auto further_in = [&](double other) { return other / s > 0.1 && other / s < 0.9; };
    const auto is_subsidiary = [&](double place) { return std::ranges::count(subsidiary, place) > 0; };
    if (is_subsidiary(s)) return "side peak at {}";
    std::erase_if(peaks, is_subsidiary);
    if (peaks.size() == 1) return "main peak at {}";
    if (std::ranges::any_of(peaks, further_in)) return "side peak at {}";
    return std::ranges::any_of(subsidiary, further_in) ? "first order at {}" : "first side peak at {}";
}

void strip_theory(Findings& findings) {
    std::erase_if(findings.chart.curves, [](const Curve& curve) { return curve.predicted; });
    std::erase_if(findings.captions, [](const Caption& caption) { return caption.predicted; });
    findings.chart.marks.clear();
    findings.comparisons.clear();
    findings.complaint.clear();
}

}  // namespace

ScreenReader::ScreenReader(const Scene& scene, Screen screen, bool theory_hidden)
    : screen_(std::move(screen)), stations_(Stations::of(screen_, scene.tank.cell())), theory_hidden_(theory_hidden) {
    Predictor predictor(scene);
    displacement_theory_ = predictor.theory(screen_.predicted_displacement, Theory::Over::line_and_time);
    predicted_intensity_ = curve_of(predictor.theory(screen_.predicted_intensity, Theory::Over::line), stations_);
    predicted_peaks_ = predictor.values(screen_.predicted_peaks);
    std::erase_if(predicted_peaks_, [&](double s) { return !std::isfinite(s) || std::abs(s) > stations_.s.back(); });
    const std::vector<Peak> peaks = find_peaks(stations_.s, predicted_intensity_, least_fringe);
    subsidiary_ = subsidiary_places(peaks);
    if (screen_.predicted_peaks.empty()) {
        for (const Peak& peak : peaks) predicted_peaks_.push_back(peak.place);
        const double top = highest_of(peaks).value_or(Peak{}).place;
        if (peaks.size() == subsidiary_.size() + 1 && std::abs(top) < central_share * stations_.s.back())
            predicted_minima_ = minima_beside(find_minima(stations_.s, predicted_intensity_), top);
    }
    if (predicted_peaks_.size() == 1 && std::abs(predicted_peaks_.front()) < dead_centre_share * stations_.s.back()) {
        if (screen_.predicted_peaks.size() > 1) off_screen_ = "first order";
        if (screen_.predicted_peaks.empty() && predicted_minima_.empty()) off_screen_ = "first minimum";
    }
    complaint_ = predictor.complaint();
}

Chart ScreenReader::empty_chart(std::string key, const std::string& title, std::string unit) const {
    const Range whole{stations_.s.front(), stations_.s.back()};
    return {.key = std::move(key),
            .title = title,
            .y_title = title,
            .unit = std::move(unit),
            .x_column = "s",
            .x_title = "Position from the middle of the screen",
            .x_unit = "m",
            .x = stations_.s,
            .home = whole,
            .limits = whole};
}

void ScreenReader::compare(Findings& findings, const std::vector<Peak>& peaks) const {
    const double scale = stations_.s.back();
    for (const Match& match : match_peaks(predicted_peaks_, peaks)) {
        findings.comparisons.push_back(Comparison::of(screen_.name, match, scale, "m"));
    }
    Caption measured{.name = "Measured"};
    Caption theory{.name = "Theory", .predicted = true};
    if (const std::optional<Peak> top = highest_of(peaks))
        measured.reading = fmt::format("highest peak at {}", format_reading(top->place, scale, "m"));
    // The central fringe is where it is by symmetry, so the next one is the test of a theory.
    const auto rank = [&](const Comparison& comparison) {
        const double s = comparison.match.predicted;
        return std::tuple(std::abs(s) < dead_centre_share * scale, !comparison.match.measured,
                          std::abs(s) < central_share * scale, std::ranges::count(subsidiary_, s), s < 0, std::abs(s));
    };
    if (!off_screen_.empty()) {
        findings.comparisons.clear();
        theory.reading = fmt::format("the {} is off the screen", off_screen_);
    }
    if (const auto best = std::ranges::min_element(findings.comparisons, {}, rank);
        best != findings.comparisons.end()) {
        const auto words = fmt::runtime(peak_words(best->match.predicted, predicted_peaks_, subsidiary_, scale));
        theory.reading = best->match.measured ? best->predicted : fmt::format(words, best->predicted);
        if (best->match.measured) {
            measured.reading = fmt::format(words, best->measured);
            theory.difference = fmt::format("difference {}", best->difference);
        }
    }
    findings.captions.push_back(std::move(measured));
    if (!predicted_intensity_.empty() || !predicted_peaks_.empty() || displacement_theory_)
        findings.captions.push_back(std::move(theory));
}

/// A lone band is central by symmetry, so the test of its theory is where it ends.
void ScreenReader::compare_minima(Findings& findings, const std::vector<double>& mean) const {
    if (predicted_minima_.empty() || !findings.chart.note.empty()) return;
    for (Comparison& comparison : findings.comparisons) comparison.subject = "peak";
    findings.captions.back().reading =
        fmt::format("first minimum at {}", format_reading(predicted_minima_.back(), stations_.s.back(), "m"));
    findings.captions.back().difference.clear();
    for (const Match& match : match_peaks(predicted_minima_, find_minima(stations_.s, mean))) {
        const Comparison& row =
            findings.comparisons.emplace_back(Comparison::of("minimum", match, stations_.s.back(), "m"));
        findings.chart.marks.push_back(match.predicted);
        if (!match.measured) continue;
        findings.chart.dots.push_back(*match.measured);
        findings.captions.front().reading = fmt::format("first minimum at {}", row.measured);
        findings.captions.back().reading = row.predicted;
        findings.captions.back().difference = fmt::format("difference {}", row.difference);
    }
}

Later<Findings> ScreenReader::intensity(const ShownSimulation& simulation, double faint) const {
    const WaveType wave = simulation.scene().tank.wave;
    const Lamp lamp = lamp_of(simulation.scene(), 1000 * faint * faint);
    const Quantity u = quantity_of(wave);
    const std::string title = u.unit == "m" ? "Mean intensity" : fmt::format("Mean {}²", u.symbol);
    const Chart empty = empty_chart("intensity", title, std::string(u.squared_unit));
    return intensity_later(simulation.problem().grid, stations_.points, *simulation.means())
        .then([reader = shared_from_this(), empty, faint, wave, lamp](const std::vector<double>& mean) {
            Findings findings = reader->findings_in(empty, mean, faint);
            if (wave == WaveType::light) findings.chart.fringes = fringe_colors(lamp, mean);
            if (wave == WaveType::sound && findings.chart.note.empty())
                findings.captions.front().reading +=
                    fmt::format(", up to {}", format_sound_level(std::ranges::max(mean)));
            return findings;
        });
}

Findings ScreenReader::findings_in(Chart empty, const std::vector<double>& mean, double faint) const {
    Findings findings{.chart = std::move(empty), .complaint = complaint_};
    Chart& chart = findings.chart;
    chart.least_top = faint * faint;
    if (std::ranges::max(mean) > chart.least_top) {
        chart.dots = find_peaks(stations_.s, mean, least_fringe);
    } else {
        chart.note = "No wave here yet";
    }
    chart.curves.push_back({"intensity", mean});
    if (!predicted_intensity_.empty()) {
        chart.curves.push_back({"predicted_intensity",
                                screen_.fit_height ? scaled_to_fit(predicted_intensity_, mean) : predicted_intensity_,
                                0, true});
    }
    chart.marks = predicted_peaks_;
    compare(findings, chart.dots);
    compare_minima(findings, mean);
    if (theory_hidden_) strip_theory(findings);
    return findings;
}

Later<Chart> ScreenReader::displacement(ShownSimulation& simulation) const {
    const Quantity u = WaveKind(simulation.scene().tank).quantity();
    const std::string name = file_name_of(u);
    Chart chart = empty_chart(name, std::string(u.name), std::string(u.unit));
    chart.two_sided = true;
    chart.curves.push_back({name, {}});
    if (displacement_theory_ && !theory_hidden_) {
        chart.curves.push_back(
            {"predicted_" + name, curve_of(displacement_theory_, stations_, simulation.time()), 0, true});
    }
    return displacement_later(simulation, stations_.points).then([chart](std::vector<double> values) {
        Chart filled = chart;
        filled.curves.front().values = std::move(values);
        return filled;
    });
}

}  // namespace wavetank
