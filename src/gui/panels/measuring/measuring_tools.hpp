#pragma once

#include <optional>
#include <string>

#include "gui/panels/measuring/listener.hpp"
#include "gui/panels/measuring/plots.hpp"
#include "gui/panels/measuring/response_panel.hpp"
#include "gui/panels/measuring/timer.hpp"
#include "gui/panels/part.hpp"
#include "measure/steady.hpp"

namespace wavetank {

/// The instruments: plots, read-outs and exports. measuring_tools.cpp has what they do, strip.cpp what is under and
/// over the tank, and measure_tab.cpp the panel.
class MeasuringTools : public Part {
public:
    explicit MeasuringTools(Host& host);

    void started(bool another_scene) override;
    void jumped() override { skip_.reset(); }
    bool act(Action action) override;
    void update(double seconds) override;
    [[nodiscard]] bool busy() const override { return skipping() || responses_.measuring(); }
    [[nodiscard]] float room(Slot slot) const override;
    void draw(Slot slot, Sheet& sheet) override;

    [[nodiscard]] Plots& plots() { return plots_; }
    [[nodiscard]] ResponsePanel& responses() { return responses_; }
    [[nodiscard]] const Timer& timer() const { return timer_; }
    [[nodiscard]] bool skipping() const { return skip_.has_value(); }
    [[nodiscard]] bool listening() const { return listener_.has_value(); }

private:
    [[nodiscard]] bool has_instruments() const;
    void keep_means();
    void skip_on();
    void listen(const std::string& probe);
    /// Null unless the strip shows it in place of an instrument.
    [[nodiscard]] const Response* shown_transmission() const;
    /// Whether the strip is open, with what the Plots have chosen.
    [[nodiscard]] bool live() const { return plots_shown_ && shown_transmission() == nullptr; }
    void show(const Instrument& instrument);
    void export_field();

    void draw_strip(Sheet& sheet);
    float draw_chooser(Sheet& sheet, Area row);
    void draw_live_plots(Sheet& sheet, Area area);
    void draw_grip(Sheet& sheet);
    void draw_cards(Sheet& sheet);
    void draw_timer(Sheet& sheet, const std::string& name);

    void draw_tab(Sheet& sheet);
    void draw_screen_rows(Sheet& sheet);
    void draw_listen_button(Sheet& sheet, const Probe& probe, ImVec2 size);
    void draw_probe_row(Sheet& sheet, const Probe& probe);
    void draw_probe_rows(Sheet& sheet);

    Host* host_;
    Plots plots_;
    ResponsePanel responses_;
    bool plots_shown_ = true;
    bool transmission_chosen_ = false;
    bool drawn_ = true;  ///< whether a frame was drawn since the last update; an idle window draws none
    bool presenting_ = false;
    bool theory_hidden_ = false;
    double range_ = 1;                     ///< of the colour map
    std::optional<float> dragged_height_;  ///< of the strip, while its edge is held
    Timer timer_;
    std::optional<SteadyWatch> skip_;
    Stepper stepper_;
    std::optional<Listener> listener_;
};

}  // namespace wavetank
