#include "gui/panels/measuring/plots.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "measure/rhythm.hpp"

namespace wavetank {
namespace {

/// In units of the faintest wave, so that still water looks still.
constexpr double least_height = 10;

template <class T>
void collect_into(T& shown, std::optional<Later<T>>& coming, bool wait) {
    if (coming && (wait || coming->ready())) shown = std::exchange(coming, std::nullopt).value().take();
}

}  // namespace

void Plots::start(Session& session, bool another_scene) {
    if (another_scene) {
        *this = {};
        const Scene& scene = session.scene();
        for (std::size_t n = 0; n < scene.probes.size(); ++n) {
            known_probes_.push_back(scene.probes[n].name);
            if (n < plotted_.size()) plotted_.at(n) = scene.probes[n].name;
        }
        known_screens_ = scene.screens.size();
        // The screen comes first, unless only a probe has a theory to be compared with.
        const auto predicts = [](const Probe& probe) {
            return !probe.predicted_frequencies.empty() || !probe.predicted_displacement.empty();
        };
        const auto bare = [](const Screen& screen) { return screen == Screen{screen.name, screen.from, screen.to}; };
        if (!scene.screens.empty() && !(bare(scene.screens[0]) && std::ranges::any_of(scene.probes, predicts)))
            screen_ = 0;
    }
    log_ = {};
    choose(screen_);
    ShownSimulation& simulation = session.simulation();
    simulation.record_probes([this, &simulation](double time, std::span<const float> values) {
        log_.follow(simulation.scene().probes);
        // The steps of water are so short that the log would hold too few periods.
        log_.add(time, values, static_cast<int>(step_surplus(simulation.scene().tank, simulation.problem().dt) / 2));
    });
}

void Plots::follow(const Scene& scene) {
    log_.follow(scene.probes);
    if (!std::ranges::equal(scene.probes, known_probes_, {}, &Probe::name)) {
        for (std::string& name : plotted_) {
            if (std::ranges::count(scene.probes, name, &Probe::name) == 0) name.clear();
        }
        for (const Probe& probe : scene.probes) {
            if (std::ranges::count(known_probes_, probe.name) == 0) toggle(probe.name);
        }
        if (scene.probes.size() > known_probes_.size() && screen_) choose(std::nullopt);
        known_probes_.resize(scene.probes.size());
        std::ranges::transform(scene.probes, known_probes_.begin(), &Probe::name);
        findings_pacer_.hurry();
    }
    const std::size_t screens = scene.screens.size();
    const bool gone = screen_ ? *screen_ >= screens : scene.probes.empty() && screens > 0;
    if (gone || screens > known_screens_) choose(screens > 0 ? std::optional(screens - 1) : std::nullopt);
    known_screens_ = screens;
}

void Plots::choose(std::optional<std::size_t> screen) {
    screen_ = screen;
    reader_.reset();
    plots_ = {};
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

void Plots::refresh(Session& session, double seconds, double faint) {
    if (screen_) return refresh_screen(session, seconds, faint);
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
            reader_ = std::make_shared<ScreenReader>(scene, scene.screens[*screen_]);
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
}

void Plots::refresh_probes(Session& session, double seconds, double faint) {
    const Scene& scene = session.scene();
    if (session.paused()) session.simulation().flush_probes();
    const std::vector<PlottedProbe> probes = plotted(scene);
    const Plot& trace = plot(Side::wave);
    wave_pacer_.run(seconds, [&] { wave_ = trace_chart(scene, log_, probes, session.time(), trace.zoom()); });
    wave_.least_top = least_height * faint;
    findings_pacer_.run(seconds,
                        [&] { findings_ = spectrum_findings(scene, log_, probes, trace.shown(wave_), faint); });
}

std::vector<Column> Plots::table(Side side, Session& session) {
    if (screen_ || side == Side::findings) return chart(side).columns();
    session.simulation().flush_probes();
    const Scene& scene = session.scene();
    log_.follow(scene.probes);
    return trace_chart(scene, log_, plotted(scene), session.time(), Range{}).columns();
}

}  // namespace wavetank
