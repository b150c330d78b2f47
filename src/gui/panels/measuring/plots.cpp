#include "gui/panels/measuring/plots.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "gui/panels/measuring/array_charts.hpp"
#include "gui/widgets/format.hpp"
#include "measure/buried.hpp"
#include "measure/rhythm.hpp"
#include "session/concealment.hpp"

namespace wavetank {
namespace {

/// In units of the faintest wave, so that still water looks still.
constexpr double least_height = 10;

template <class T>
void collect_into(T& shown, std::optional<Later<T>>& coming, bool wait) {
    if (coming && (wait || coming->ready())) shown = std::exchange(coming, std::nullopt).value().take();
}

/// The first captions are those of the probes.
void warn_of_buried(Findings& findings, const Simulation& simulation, std::span<const PlottedProbe> probes) {
    std::vector<Vec2> points;
    for (const PlottedProbe& probe : probes) points.push_back(simulation.scene().probes[probe.number].position);
    const std::vector<bool> buried = are_buried(simulation, points);
    const bool water = simulation.scene().tank.is_water();
    for (std::size_t n = 0; n < probes.size(); ++n) {
        if (buried[n]) findings.captions[n].warning = water ? "in a wall or on land" : "inside a wall";
    }
    if (probes.empty() || !findings.chart.dots.empty() || std::ranges::count(buried, false) > 0) return;
    findings.chart.note = water ? "Move the probe into the water" : "Move the probe out of the wall";
}

/// The captions that go with one chart. The numbers in them come from that of the findings.
std::vector<Caption> legend_of(const Chart& chart, std::vector<Caption> captions, bool with_numbers) {
    if (chart.marks.empty() && std::ranges::none_of(chart.curves, &Curve::predicted))
        std::erase_if(captions, [](const Caption& caption) { return caption.predicted; });
    if (with_numbers) return captions;
    std::vector<Caption> names;
    for (const Caption& caption : captions) {
        if (std::ranges::count(names, pen_of(caption), pen_of<Caption>) == 0)
            names.push_back({.name = caption.name, .color = caption.color, .predicted = caption.predicted});
    }
    return names;
}

/// The first screen that the description names in quotation marks, or else the first of all.
std::size_t opening_screen(const Scene& scene) {
    for (std::size_t n = 0; n < scene.screens.size(); ++n) {
        if (scene.description.find(fmt::format("“{}”", scene.screens[n].name)) != std::string::npos) return n;
    }
    return 0;
}

Instrument instrument_of(const Probe& probe) {
    return {.array = probe.is_array() ? probe.name : ""};
}

/// What has a theory to be compared with comes first. Then come an array, a screen and the points.
Instrument opening_instrument(const Scene& scene) {
    const auto bare = [](const Screen& screen) { return screen == Screen{screen.name, screen.from, screen.to}; };
    const auto predicts = [](const Probe& probe) {
        return !probe.is_array() && (!probe.predicted_frequencies.empty() || !probe.predicted_displacement.empty());
    };
    if (scene.screens.empty() || bare(scene.screens[0])) {
        if (std::ranges::any_of(scene.probes, predicts)) return {};
        const auto array = std::ranges::find_if(scene.probes, &Probe::is_array);
        if (array != scene.probes.end()) return instrument_of(*array);
    }
    return scene.screens.empty() ? Instrument{} : Instrument{opening_screen(scene)};
}

/// The size and place of a pulse along a screen, which its mean does not tell. Empty unless it is above `least`.
std::string pulse_reading(const Chart& wave, double least) {
    if (wave.curves.empty() || wave.curves.front().values.empty()) return {};
    const std::vector<double>& values = wave.curves.front().values;
    const auto top =
        std::ranges::max_element(values, {}, [](double value) { return std::isfinite(value) ? std::abs(value) : 0; });
    if (!std::isfinite(*top) || std::abs(*top) <= least) return {};
    return fmt::format("{} of {} at {}", *top > 0 ? "crest" : "trough", format_reading(*top, wave.least_top, wave.unit),
                       format_reading(wave.x[static_cast<std::size_t>(top - values.begin())], wave.x.back(), "m"));
}

}  // namespace

void Plots::start(Session& session, bool another_scene) {
    if (another_scene) {
        *this = {};
        const Scene& scene = session.scene();
        for (const Probe& probe : scene.probes) {
            known_probes_.emplace_back(probe.name, probe.is_array());
            if (!probe.is_array() && color_of("")) toggle(probe.name);
        }
        known_screens_ = scene.screens.size();
        instrument_ = opening_instrument(scene);
    }
    settling_ = {};
    log_ = {};
    forks_ = session.latest_fork().count;
    choose(instrument_);
    ShownSimulation& simulation = session.simulation();
    simulation.record_probes([this, &session, &simulation](double time, std::span<const float> values) {
        follow_time(session);
        log_.follow(simulation.scene().probes);
        // The steps of water are so short that the log would hold too few periods.
        log_.add(time, values, static_cast<int>(step_surplus(simulation.scene().tank, simulation.problem().dt) / 2));
    });
}

void Plots::follow_time(const Session& session) {
    const Session::Fork fork = session.latest_fork();
    if (std::exchange(forks_, fork.count) != fork.count) log_.forget_from(fork.time);
    log_.hide_from(session.rewound() ? session.simulation().time() : infinity);
}

std::optional<std::size_t> Plots::array_in(const Scene& scene) const {
    const auto probe = std::ranges::find(scene.probes, instrument_.array, &Probe::name);
    if (probe == scene.probes.end() || !probe->is_array()) return std::nullopt;
    return static_cast<std::size_t>(probe - scene.probes.begin());
}

std::optional<Instrument> Plots::follow_probes(const Scene& scene) {
    std::vector<KnownProbe> probes;
    probes.reserve(scene.probes.size());
    for (const Probe& probe : scene.probes) probes.emplace_back(probe.name, probe.is_array());
    if (probes == known_probes_) return std::nullopt;
    for (std::string& name : plotted_) {
        if (std::ranges::count(probes, KnownProbe{name, false}) == 0) name.clear();
    }
    const bool lost = !instrument_.array.empty() && !array_in(scene);
    std::optional<Instrument> wanted;
    for (const Probe& probe : scene.probes) {
        if (std::ranges::count(known_probes_, KnownProbe{probe.name, probe.is_array()}) > 0) continue;
        if (!probe.is_array()) toggle(probe.name);
        // One that has only been renamed is no news, unless it was on show.
        const bool reshaped = std::ranges::count(known_probes_, probe.name, &KnownProbe::first) > 0;
        if (probes.size() > known_probes_.size() || reshaped || lost) wanted = instrument_of(probe);
    }
    known_probes_ = std::move(probes);
    findings_pacer_.hurry();
    return wanted;
}

bool Plots::follow(const Scene& scene) {
    log_.follow(scene.probes);
    std::optional<Instrument> wanted = follow_probes(scene);
    const std::size_t screens = scene.screens.size();
    if (screens > std::exchange(known_screens_, screens)) wanted = Instrument{screens - 1};
    const bool there = screen()
                           ? *screen() < screens
                           : array_in(scene) || (on_points() && !std::ranges::all_of(scene.probes, &Probe::is_array));
    Instrument next = instrument_;
    if (wanted || !there) next = wanted ? *wanted : opening_instrument(scene);
    if (next != instrument_) choose(next);
    return wanted.has_value();
}

void Plots::choose(Instrument instrument) {
    instrument_ = std::move(instrument);
    reader_.reset();
    settling_.forget_peaks();
    highest_pulse_ = 0;
    for (Plot& plot : plots_) plot.undo_zoom();
    wave_ = {};
    findings_ = {};
    coming_wave_.reset();
    coming_findings_.reset();
    wave_pacer_.hurry();
    findings_pacer_.hurry();
}

std::optional<std::size_t> Plots::color_of(const std::string& probe) const {
    const auto found = std::ranges::find(plotted_, probe);
    if (found == plotted_.end()) return std::nullopt;
    return static_cast<std::size_t>(found - plotted_.begin());
}

void Plots::toggle(const std::string& probe) {
    if (const auto color = color_of(probe)) {
        plotted_.at(*color).clear();
    } else {
        plotted_.at(color_of("").value_or(plotted_.size() - 1)) = probe;
    }
    wave_pacer_.hurry();
    findings_pacer_.hurry();
}

std::vector<PlottedProbe> Plots::plotted(const Scene& scene) const {
    std::vector<PlottedProbe> probes;
    for (std::size_t n = 0; n < scene.probes.size(); ++n) {
        if (const auto color = color_of(scene.probes[n].name)) probes.push_back({n, *color});
    }
    return probes;
}

void Plots::note_steady(const Session& session) {
    settling_.follow(session.scene(), session.simulation().time());
    settling_.declare_settled(session.simulation().time());
    findings_pacer_.hurry();
}

void Plots::judge_settling(const Session& session, double scale, double memory) {
    const double now = session.simulation().time();
    std::vector<Match> matches(findings_.comparisons.size());
    std::ranges::transform(findings_.comparisons, matches.begin(), &Comparison::match);
    settling_.see(matches, scale, memory, now);
    if (!settling_.settled(now)) findings_.withhold_differences();
}

void Plots::hide_theory(bool hidden) {
    if (std::exchange(theory_hidden_, hidden) == hidden) return;
    reader_.reset();
    wave_pacer_.hurry();
    findings_pacer_.hurry();
}

const Scene& Plots::charted(const Session& session) {
    if (!theory_hidden_) return session.scene();
    bare_scene_ = without_theory(session.scene());
    return bare_scene_;
}

void Plots::refresh(Session& session, double seconds, double faint) {
    settling_.follow(session.scene(), session.simulation().time());
    if (screen()) return refresh_screen(session, seconds, faint);
    if (session.paused()) session.simulation().flush_probes();
    if (const auto array = array_in(session.scene())) return refresh_array(session, *array, seconds, faint);
    refresh_probes(session, seconds, faint);
}

void Plots::refresh_screen(Session& session, double seconds, double faint) {
    ShownSimulation& simulation = session.simulation();
    // While the wave moves, what a device has been asked for is shown a frame or two later.
    const bool wait = session.paused() || findings_.chart.curves.empty();
    collect_into(wave_, coming_wave_, wait);
    collect_into(findings_, coming_findings_, wait);
    const Scene& scene = simulation.posed();
    wave_pacer_.run(seconds, [&] {
        if (!reader_ || scene != read_scene_) {
            reader_ = std::make_shared<ScreenReader>(scene, scene.screens[screen().value_or(0)], theory_hidden_);
            if (scene.sources != read_scene_.sources) highest_pulse_ = 0;
            read_scene_ = scene;
            findings_pacer_.hurry();
        }
        if (!coming_wave_) coming_wave_ = reader_->displacement(simulation);
        collect_into(wave_, coming_wave_, wait);
    });
    findings_pacer_.run(seconds, [&] {
        if (!coming_findings_) coming_findings_ = reader_->intensity(simulation, faint);
        collect_into(findings_, coming_findings_, wait);
    });
    // The scale is the envelope's, so that it stands still while the wave passes through 0.
    wave_.least_top = std::max(least_height * faint, std::sqrt(2 * std::ranges::max(findings_.chart.curves[0].values)));
    if (main_side(session.scene()) == Side::wave && !scene.sources.empty()) {
        // Likewise while pulses cross, and between one and the next.
        highest_pulse_ = std::max(highest_pulse_, greatest_in(wave_, wave_.home));
        wave_.least_top = std::max(wave_.least_top, highest_pulse_);
    }
    if (main_side(session.scene()) == Side::wave)
        findings_.captions.front().reading = pulse_reading(wave_, least_height * faint);
    // Running means take about 3 periods to follow a change in a pure tone.
    const Rhythm rhythm = Rhythm::of(scene);
    judge_settling(session, findings_.chart.home.high, (rhythm.pure ? 3 : 1) * rhythm.period);
}

/// A steady source shortens the trace, which blurs the peaks of a ringing tank just as they are wanted to tune it by.
void Plots::keep_earlier(const Scene& scene) {
    const Scene& then = earlier_.scene;
    if (earlier_.chart && (scene.sources.size() <= then.sources.size() || scene.tank != then.tank ||
                           !std::ranges::equal(scene.objects, then.objects, &Object::acts_like)))
        earlier_ = {};
    if (scene == heard_scene_) return;
    const bool added = scene.sources.size() > heard_scene_.sources.size();
    if (added && !earlier_.chart && !findings_.chart.dots.empty() && natural_span(scene) < natural_span(heard_scene_)) {
        Chart kept = findings_.chart;
        kept.title = "Before the source, on its own scale";
        kept.home = plot(Side::findings).shown(findings_.chart);
        earlier_ = {std::make_shared<const Chart>(std::move(kept)), heard_scene_};
    }
    heard_scene_ = scene;
}

void Plots::forget_earlier() {
    earlier_ = {};
    findings_pacer_.hurry();
}

void Plots::refresh_array(Session& session, std::size_t array, double seconds, double faint) {
    const Scene& scene = session.scene();
    const Plot& gather = plot(Side::wave);
    wave_pacer_.run(seconds, [&] { wave_ = gather_chart(scene, log_, array, session.time(), gather.zoom()); });
    wave_.least_top = std::max(wave_.least_top, least_height * faint);
    findings_pacer_.run(seconds, [&] { findings_ = array_findings(scene, log_, array, gather.shown(wave_), faint); });
}

void Plots::refresh_probes(Session& session, double seconds, double faint) {
    const Scene& scene = charted(session);
    const std::vector<PlottedProbe> probes = plotted(scene);
    const Plot& trace = plot(Side::wave);
    wave_pacer_.run(seconds, [&] { wave_ = trace_chart(scene, log_, probes, session.time(), trace.zoom()); });
    wave_.least_top = least_height * faint;
    findings_pacer_.run(seconds, [&] {
        keep_earlier(scene);
        findings_ = spectrum_findings(scene, log_, probes, trace.shown(wave_), faint);
        warn_of_buried(findings_, session.simulation(), probes);
        const double span = natural_span(scene);
        judge_settling(session, 0, span < infinity ? span : 0);
        if (!earlier_.chart) return;
        Chart& chart = findings_.chart;
        chart.earlier = earlier_.chart;
        chart.home = chart.earlier->home;  // a new source may be far higher, and would squeeze its peaks together
        chart.limits.high = std::max(chart.limits.high, chart.home.high);
        chart.note.clear();
    });
}

Plots::Side Plots::main_side(const Scene& scene) const {
    const std::size_t number = screen().value_or(scene.screens.size());
    if (number >= scene.screens.size()) return Side::wave;
    // A screen is there for its fringes, unless what passes it is a pulse.
    const Screen& line = scene.screens[number];
    const bool for_fringes = !line.predicted_intensity.empty() || !line.predicted_peaks.empty();
    return is_pulsed(scene) && !for_fringes ? Side::wave : Side::findings;
}

Graph Plots::graph(Side side, const Session& session) {
    const Scene& scene = session.scene();
    const Chart& shown = chart(side);
    const std::string time = fmt::format("t = {}", format_quantity(session.time(), "s"));
    const std::size_t number = screen().value_or(scene.screens.size());
    const std::string& name = number < scene.screens.size() ? scene.screens[number].name : instrument_.array;
    Graph graph = plot(side).graph(shown);
    graph.title = scene.title.empty() ? shown.title : scene.title;
    graph.remark = name.empty() ? "At " + time : fmt::format("Along “{}” at {}", name, time);
    if (!shown.gather) graph.legend = legend_of(shown, findings_.captions, side == Side::findings);
    return graph;
}

std::vector<Column> Plots::table(Side side, Session& session) {
    if (screen() || side == Side::findings) return chart(side).columns();
    session.simulation().flush_probes();
    const Scene& scene = charted(session);
    log_.follow(scene.probes);
    if (const auto array = array_in(scene)) return array_table(scene, log_, *array);
    return trace_chart(scene, log_, plotted(scene), session.time(), Range{}).columns();
}

}  // namespace wavetank
