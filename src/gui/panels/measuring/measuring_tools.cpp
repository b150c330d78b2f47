#include "gui/panels/measuring/measuring_tools.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <complex>
#include <memory>
#include <utility>

#include "base/stopwatch.hpp"
#include "gui/widgets/format.hpp"
#include "measure/export.hpp"
#include "scene/schema/schema.hpp"
#include "sim/faintness.hpp"
#include "sim/grid/shore.hpp"

namespace wavetank {
namespace {

constexpr float strip_height = 210;
constexpr float gather_strip_height = 260;
constexpr float presented_strip_height = 176;  // everything is drawn larger then
constexpr float least_strip_height = 150;
/// What a skip takes of each frame. The window still answers at about 15 frames a second.
constexpr double skipping_seconds = 0.05;
/// Waves below this share of the colour map's range are rounding, or the forerunner of a front.
constexpr double faintest_share = 1e-3;

float displayed_value(const RunningMeans::Values& means, Display display, int i, int j) {
    switch (display) {
        case Display::decibels: return 10 * std::log10(std::max(means.intensity(i, j), 1e-35F));
        case Display::amplitude: return std::abs(means.phasor(i, j));
        case Display::phase: return std::arg(means.phasor(i, j)) * static_cast<float>(180 / pi);
        default: return means.intensity(i, j);
    }
}

Patch displayed_field(ShownSimulation& simulation) {
    simulation.check_bounds();
    require_strong_enough(simulation, simulation.shown());
    const Rect tank = simulation.problem().grid.tank();
    const Display display = simulation.scene().view.display;
    if (display == Display::displacement) return simulation.field(tank);
    Patch patch(tank);
    const RunningMeans::Values means = simulation.means()->values();
    for_each_cell(tank, [&](int i, int j) { patch.at(i, j) = displayed_value(means, display, i, j); });
    const auto zero = static_cast<float>(10 * std::log10(quantity_of(simulation.scene().tank.wave).zero_decibels));
    if (display == Display::decibels) std::ranges::for_each(patch.values, [&](float& level) { level -= zero; });
    return patch;
}

}  // namespace

MeasuringTools::MeasuringTools(Host& host) : host_(&host), responses_(host) {}

void MeasuringTools::started(bool another_scene) {
    skip_.reset();
    timer_.rewind();
    if (another_scene) {
        timer_ = {};
        theory_hidden_ = presenting_;  // until the next frame tells, or it would flash up
        listener_.reset();
        responses_.close();
    }
    plots_.start(host_->session(), another_scene);
    host_->session().work([this] { keep_means(); });
}

bool MeasuringTools::has_instruments() const {
    const Scene& scene = host_->session().scene();
    return !scene.probes.empty() || !scene.screens.empty();
}

const Response* MeasuringTools::shown_transmission() const {
    return transmission_chosen_ ? responses_.response(ResponseKind::transmission) : nullptr;
}

void MeasuringTools::show(const Instrument& instrument) {
    transmission_chosen_ = false;
    plots_shown_ = true;
    if (instrument != plots_.instrument()) plots_.choose(instrument);
}

float MeasuringTools::room(Slot slot) const {
    if (slot != Slot::strip || !plots_shown_ || !has_instruments()) return 0;
    const Gui& gui = host_->gui();
    const float window = gui.size().y > 0 ? gui.size().y / gui.scale() : 1000;
    const float chosen = dragged_height_.value_or(static_cast<float>(host_->preferences().plots_height));
    const bool gathers = std::ranges::any_of(host_->session().scene().probes, &Probe::is_array);
    const float usual = gathers ? gather_strip_height : strip_height;
    if (chosen <= 0) return std::min(presenting_ ? presented_strip_height : usual, 0.36F * window);
    const float height = std::max(chosen, least_strip_height);
    return std::min(height, 0.68F * window);
}

bool MeasuringTools::act(Action action) {
    Session& session = host_->session();
    if (action == Action::next_display) {
        const auto& names = schema<View>().find("display")->info.choices;
        const std::size_t next = (static_cast<std::size_t>(session.scene().view.display) + 1) % names.size();
        session.set("view.display", Value::of(std::string(names[next])));
    } else if (action == Action::steady) {
        skip_ = skip_ ? std::nullopt : std::optional(SteadyWatch(session.simulation()));
        session.work([this] { keep_means(); });
    } else if (action == Action::plots) {
        plots_shown_ = !plots_shown_ || !has_instruments();
        if (!has_instruments()) host_->toasts().add(Toasts::Kind::refusal, "Place a probe or a screen to get a plot");
        session.work([this] { keep_means(); });
    } else if (action == Action::export_field) {
        export_field();
    } else {
        return false;
    }
    return true;
}

void MeasuringTools::keep_means() {
    // A screen in light shows its fringes in the tank too.
    const Means for_plots = plots_shown_ || host_->session().scene().tank.is_light() ? Means::screens : Means::none;
    host_->session().simulation().keep_means(skip_ ? Means::tank : for_plots);
}

void MeasuringTools::update(double seconds) {
    Session& session = host_->session();
    if (skip_) {
        session.work([this] {
            skip_on();
            keep_means();
        });
    }
    plots_.hide_theory(theory_hidden_);
    plots_.follow_time(session);
    if (plots_.follow(session.scene())) transmission_chosen_ = false;
    if (responses_.update()) transmission_chosen_ = plots_shown_ = true;
    keep_means();
    if (std::exchange(drawn_, false) && room(Slot::strip) > 0 && live())
        plots_.refresh(session, seconds, faintest_share * range_);
    if (listener_ && !listener_->update(session.scene(), plots_.log(), seconds, session.paused())) listener_.reset();
}

void MeasuringTools::skip_on() {
    Session& session = host_->session();
    ShownSimulation& simulation = session.simulation();
    SteadyWatch watch = *std::exchange(skip_, {});  // an error ends the skip
    session.drop_future();
    simulation.keep_means(Means::tank);
    SteadyWatch::State state = SteadyWatch::State::changing;
    for (const Stopwatch clock; state == SteadyWatch::State::changing && clock.seconds() < skipping_seconds;) {
        stepper_.advance(simulation, watch.next_check(), skipping_seconds - clock.seconds());
        session.catch_up();
        state = watch.check(simulation);
    }
    const std::string time = format_quantity(simulation.time(), "s");
    if (state == SteadyWatch::State::changing) {
        skip_ = std::move(watch);
    } else if (state == SteadyWatch::State::steady) {
        plots_.note_steady(session);
        host_->toasts().add(Toasts::Kind::success, fmt::format("Steady at t = {}", time));
    } else {
        host_->toasts().add(
            Toasts::Kind::error,
            fmt::format("The wave has not settled by t = {}. It may never, unless the tank has damping or "
                        "absorbing edges, and nothing in it moves.",
                        time));
    }
}

void MeasuringTools::listen(const std::string& probe) {
    const bool stops = listener_ && listener_->probe() == probe;
    listener_.reset();
    if (!stops) listener_.emplace(probe);
}

void MeasuringTools::export_field() {
    ShownSimulation& simulation = host_->session().simulation();
    const auto field = std::make_shared<const Patch>(without_walls(simulation.problem(), displayed_field(simulation)));
    const auto save = [this, field](const std::filesystem::path& path) {
        OutputFile file(path);
        write_field(file, field->rect, [&](Rect band) {
            Patch part(band);
            std::copy_n(&field->at(band.x0, band.y0), band.area(), part.values.begin());
            return part;
        });
        file.commit();
        host_->announce(path);
    };
    const Scene& scene = simulation.scene();
    std::string name = schema<View>().find("display")->get(scene.view).text;
    if (scene.view.display == Display::displacement) name = file_name_of(quantity_of(scene.tank.wave));
    host_->choose_file({.purpose = FileRequest::Purpose::save,
                        .title = "Export the wave's numbers",
                        .extensions = {".npy"},
                        .suggestion = name + ".npy",
                        .chosen = save});
}

void MeasuringTools::draw(Slot slot, Sheet& sheet) {
    drawn_ = true;
    presenting_ = sheet.model.presenting;
    range_ = sheet.model.range;
    theory_hidden_ = sheet.model.theory_hidden;
    if (slot == Slot::strip) draw_strip(sheet);
    if (slot == Slot::over_tank) draw_cards(sheet);
    if (slot == Slot::measure_tab) draw_tab(sheet);
}

}  // namespace wavetank
