#include "editor/session.hpp"

#include "scene/setting.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

Session::Session(Scene scene, SolverFactory factory)
    : original_(std::move(scene)),
      edited_(original_),
      factory_(std::move(factory)),
      simulation_(std::make_unique<Simulation>(original_, factory_)) {
    edited_.pokes = {};
    edited_.changes = {};
}

double Session::value_at(Vec2 point) const {
    double sum = 0;
    for (const auto& [i, j, weight] : corners(simulation_->problem().grid, point)) {
        sum += weight * simulation_->solver().read(Plane::current, {i, j, i + 1, j + 1}).values[0];
    }
    return sum;
}

void Session::set(std::string_view key, const Value& value) {
    Scene edited = edited_;
    set_setting(edited, key, value);
    simulation_->set(key, value);
    edited_ = std::move(edited);
}

void Session::aim(const View& view) {
    const View now = scene().view;
    if (view.azimuth != now.azimuth) set("view.azimuth", Value::of(view.azimuth));
    if (view.elevation != now.elevation) set("view.elevation", Value::of(view.elevation));
    if (view.zoom != now.zoom) set("view.zoom", Value::of(view.zoom));
    if (view.pan != now.pan) set("view.pan", Value::of(view.pan));
}

void Session::set_paused(bool paused) {
    paused_ = paused;
    drop_backlog();
}

void Session::step() {
    paused_ = true;
    simulation_->advance(1);
    target_ = shown_ = simulation_->time();
}

void Session::reset() {
    Scene scene = edited_;
    scene.pokes = original_.pokes;
    scene.changes = original_.changes;
    simulation_ = std::make_unique<Simulation>(std::move(scene), factory_);
    target_ = shown_ = 0;
}

void Session::switch_solver(const SolverFactory& factory) {
    simulation_->switch_solver(factory);
    factory_ = factory;
}

void Session::let_pass(double seconds) {
    if (!paused_) target_ += seconds * scene().view.time_scale;
}

bool Session::play(double budget) {
    // After a long step and then a shorter dt, waiting for the clock to catch up would freeze the wave.
    target_ = std::max(target_, simulation_->time() - simulation_->problem().dt);
    try {
        stepper_.advance(*simulation_, target_, budget);
    } catch (const Error&) {
        set_paused(true);
        throw;
    }
    shown_ = std::min(target_, simulation_->time());
    return simulation_->reached(target_);
}

}  // namespace wavetank
