#include "wavetank/ripple_tank.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "scene/schema/check.hpp"
#include "scene/schema/schema.hpp"
#include "scene/schema/setting.hpp"
#include "scene/toml/load.hpp"
#include "scene/toml/toml.hpp"
#include "sim/faintness.hpp"
#include "sim/grid/shore.hpp"
#include "sim/simulation.hpp"
#include "solvers/cpu/cpu_solver.hpp"

namespace wavetank {
namespace {

/// A look for an overflow costs a few steps, so a loop that steps and samples has one only this often.
constexpr int steps_between_checks = 64;

RippleTank::Field field_of(Patch patch, const Grid& grid) {
    return {patch.rect.width(), patch.rect.height(), grid.cell, std::move(patch.values)};
}

/// A point that has passed the checks of a scene file.
Vec2 point_in(const Tank& tank, std::string_view what, Vec2 point) {
    decode(Value::of(point), {.key = "position"}, point);
    if (const auto fault = check_inside(what, "position", point, tank)) throw InputError(fault->message);
    return point;
}

double displacement_at(Simulation& simulation, Vec2 point) {
    const double value = simulation.sample(point);
    simulation.check_bounds(std::isfinite(value) ? steps_between_checks : 0);
    return static_cast<float>(value);  // as a probe's file has it
}

}  // namespace

struct RippleTank::State {
    explicit State(Scene scene) : simulation(std::move(scene), cpu_solver_factory(usable_cores())) {}

    Simulation simulation;
};

RippleTank::RippleTank(std::unique_ptr<State> state) : state_(std::move(state)) {}
RippleTank::RippleTank(RippleTank&&) noexcept = default;
RippleTank& RippleTank::operator=(RippleTank&&) noexcept = default;
RippleTank::~RippleTank() = default;

RippleTank RippleTank::load(const std::string& scene, const std::vector<std::string>& settings) {
    return RippleTank(std::make_unique<State>(load_scene(scene, settings)));
}

RippleTank RippleTank::parse(std::string_view text, const std::vector<std::string>& settings) {
    return RippleTank(std::make_unique<State>(parse_scene(text, "scene text", settings)));
}

void RippleTank::step(std::int64_t count) {
    if (count < 0) throw InputError(fmt::format("the number of steps must be 0 or more, not {}", count));
    state_->simulation.advance(count);
    state_->simulation.check_bounds(steps_between_checks);
}

void RippleTank::run_until(double time) {
    if (!std::isfinite(time)) throw InputError(fmt::format("the time to run until must be finite, not {}", time));
    state_->simulation.advance(Simulation::unlimited, time);
    state_->simulation.check_bounds(steps_between_checks);
}

void RippleTank::poke(double x, double y, double radius, double amplitude) {
    Poke drop{.position = point_in(state_->simulation.scene().tank, "a poke", {x, y})};
    schema<Poke>().find("radius")->set(drop, Value::of(radius));
    schema<Poke>().find("amplitude")->set(drop, Value::of(amplitude));
    state_->simulation.poke(drop);
}

void RippleTank::set(std::string_view key, double value) {
    state_->simulation.set(key, Value::of(value));
}

void RippleTank::set(std::string_view key, std::string_view value) {
    state_->simulation.set(key, parse_loose_value(value, {std::make_shared<const std::string>(key)}));
}

void RippleTank::set_threads(int count) {
    decode(Value::of(static_cast<double>(count)), {.key = "the number of threads", .valid = {1, 1024}}, count);
    state_->simulation.switch_solver(cpu_solver_factory(count));
}

double RippleTank::time() const {
    return state_->simulation.time();
}

double RippleTank::dt() const {
    return state_->simulation.problem().dt;
}

std::int64_t RippleTank::steps() const {
    return state_->simulation.steps();
}

double RippleTank::energy() const {
    return state_->simulation.read().energy;
}

RippleTank::Field RippleTank::field() const {
    state_->simulation.check_bounds();
    require_strong_enough(state_->simulation, Output::field);
    const Grid& grid = state_->simulation.problem().grid;
    return field_of(without_walls(state_->simulation.problem(), state_->simulation.field(grid.tank())), grid);
}

double RippleTank::sample(double x, double y) const {
    return displacement_at(state_->simulation, point_in(state_->simulation.scene().tank, "a sample", {x, y}));
}

std::vector<std::string> RippleTank::probe_names() const {
    const std::vector<Probe>& probes = state_->simulation.scene().probes;
    std::vector<std::string> names(probes.size());
    std::ranges::transform(probes, names.begin(), &Probe::name);
    return names;
}

double RippleTank::probe(std::string_view name) const {
    const std::vector<Probe>& probes = state_->simulation.scene().probes;
    std::vector<std::string_view> names(probes.size());
    std::ranges::transform(probes, names.begin(), &Probe::name);
    const SettingKey key{.table = "probe", .item = std::string(name)};
    return displacement_at(state_->simulation, probes[key.pick(names, {})].position);
}

void RippleTank::start_average() {
    state_->simulation.average_from(time());
}

RippleTank::Field RippleTank::intensity() const {
    const Grid& grid = state_->simulation.problem().grid;
    std::optional<Patch> mean = state_->simulation.intensity(grid.tank());
    if (!mean) throw InputError("there is no intensity before start_average() is called");
    state_->simulation.check_bounds();
    require_strong_enough(state_->simulation, Output::intensity);
    return field_of(std::move(*mean), grid);
}

}  // namespace wavetank
