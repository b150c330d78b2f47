#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gui/panels/measuring/graph.hpp"
#include "gui/panels/measuring/pacer.hpp"
#include "gui/panels/measuring/plot.hpp"
#include "gui/panels/measuring/probe_charts.hpp"
#include "gui/panels/measuring/screen_charts.hpp"
#include "measure/settling.hpp"
#include "session/session.hpp"

namespace wavetank {

/// What is plotted: a screen, an array of probes, or if neither the point probes.
struct Instrument {
    std::optional<std::size_t> screen;  ///< its number
    std::string array;                  ///< its name

    bool operator==(const Instrument&) const = default;
};

/// Records the probes, and keeps the two charts of the instrument that is on show up to date.
class Plots {
public:
    /// The trace, the gather or the displacement, and the spectrum, the peak or the mean intensity.
    enum class Side { wave, findings };

    void start(Session& session, bool another_scene);
    /// Keeps the traces to what leads up to the moment on show.
    void follow_time(const Session& session);
    /// Takes note of instruments that have come or gone. Returns whether it has turned to a new one.
    bool follow(const Scene& scene);
    /// The simulation must keep its means for screens. Waves below the amplitude `faint` are not read out.
    void refresh(Session& session, double seconds, double faint);

    void hide_theory(bool hidden);
    /// Tells that a skip has found the wave steady.
    void note_steady(const Session& session);

    [[nodiscard]] const Instrument& instrument() const { return instrument_; }
    /// The number of the screen on show.
    [[nodiscard]] std::optional<std::size_t> screen() const { return instrument_.screen; }
    [[nodiscard]] bool on_points() const { return instrument_ == Instrument{}; }
    void choose(Instrument instrument);
    /// A probe's colour, if it is plotted.
    [[nodiscard]] std::optional<std::size_t> color_of(const std::string& probe) const;
    /// Plots a probe, in place of the last if there are too many, or stops plotting it.
    void toggle(const std::string& probe);

    [[nodiscard]] const ProbeLog& log() const { return log_; }
    [[nodiscard]] const Findings& findings() const { return findings_; }
    [[nodiscard]] const Chart& chart(Side side) const { return side == Side::wave ? wave_ : findings_.chart; }
    [[nodiscard]] Plot& plot(Side side) { return plots_.at(static_cast<std::size_t>(side)); }
    /// A chart's numbers. For the trace, that is all that has been kept.
    [[nodiscard]] std::vector<Column> table(Side side, Session& session);
    /// A chart as it is shown, without the tank's picture.
    [[nodiscard]] Graph graph(Side side, const Session& session);
    /// The chart that gets most of the room.
    [[nodiscard]] Side main_side(const Scene& scene) const;
    /// Drops the spectrum that was kept when a source was added.
    void forget_earlier();

private:
    /// A spectrum that a new source would have wiped, and the tank that it belongs to.
    struct Earlier {
        std::shared_ptr<const Chart> chart;
        Scene scene;
    };

    /// A probe's name, and whether it is an array.
    using KnownProbe = std::pair<std::string, bool>;

    /// Returns a probe to turn to.
    std::optional<Instrument> follow_probes(const Scene& scene);
    /// The number among the probes of the array on show.
    [[nodiscard]] std::optional<std::size_t> array_in(const Scene& scene) const;
    /// The scene to draw charts of. It holds until the next call.
    [[nodiscard]] const Scene& charted(const Session& session);
    void keep_earlier(const Scene& scene);
    void judge_settling(const Session& session, double scale, double memory);
    [[nodiscard]] std::vector<PlottedProbe> plotted(const Scene& scene) const;
    void refresh_screen(Session& session, double seconds, double faint);
    void refresh_array(Session& session, std::size_t array, double seconds, double faint);
    void refresh_probes(Session& session, double seconds, double faint);

    ProbeLog log_;
    std::size_t forks_ = 0;  ///< of the session, as the log knows them
    std::vector<KnownProbe> known_probes_;
    std::size_t known_screens_ = 0;
    std::array<std::string, curve_colors> plotted_;  ///< the probe that has each colour
    Instrument instrument_;
    std::shared_ptr<const ScreenReader> reader_;
    Scene read_scene_;   ///< the scene that the ScreenReader was made for
    Scene heard_scene_;  ///< the scene of the latest spectrum
    Scene bare_scene_;   ///< without its theory
    bool theory_hidden_ = false;
    Earlier earlier_;
    Settling settling_;
    double highest_pulse_ = 0;  ///< on the screen, since the sources last changed
    Chart wave_;
    Findings findings_;
    std::optional<Later<Chart>> coming_wave_;
    std::optional<Later<Findings>> coming_findings_;
    std::array<Plot, 2> plots_;
    Pacer wave_pacer_{0};
    Pacer findings_pacer_{0.1};
};

}  // namespace wavetank
