#include "wavetank/ripple_tank.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "api/overview.hpp"
#include "api/tank_state.hpp"
#include "scene/geometry/file_warnings.hpp"
#include "scene/schema/check.hpp"
#include "scene/schema/schema.hpp"
#include "scene/toml/load.hpp"
#include "scene/toml/toml.hpp"
#include "sim/faintness.hpp"
#include "sim/grid/shore.hpp"
#include "sim/warnings.hpp"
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

std::vector<std::string> all_warnings(const Scene& scene, const Problem& problem) {
    std::vector<std::string> warnings = file_warnings(scene);
    std::ranges::move(scene_warnings(scene, problem), std::back_inserter(warnings));
    return warnings;
}

}  // namespace

RippleTank::State::State(const Scene& scene)
    : simulation(scene, cpu_solver_factory(threads)), warnings(all_warnings(scene, simulation.problem())) {}

RippleTank::State::State(State* original)
    : threads(original->threads),
      simulation(original->simulation.state(), cpu_solver_factory(threads)),
      report(original->report),
      warnings(original->warnings),
      set_arrays(original->set_arrays) {
    simulation.take_average_from(original->simulation);
    original->simulation.flush_probes();
    recording = original->recording;
    if (recording) keep_recording();
}

void RippleTank::State::advance(std::int64_t last, double until) {
    const std::int64_t first = simulation.steps();
    const double start = simulation.time();
    const auto tell = report;  // which may itself choose another
    while (true) {
        stepper.advance(simulation, until, report_seconds, last);
        if (simulation.steps() >= last || simulation.reached(until)) break;
        if (!tell) continue;
        tell(std::max(static_cast<double>(simulation.steps() - first) / static_cast<double>(last - first),
                      (simulation.time() - start) / (until - start)));
    }
    simulation.check_bounds(steps_between_checks);
}

void RippleTank::State::set(std::string_view key, const Value& value) {
    simulation.set(key, value);
    warnings.reset();
}

void RippleTank::State::keep_recording() {
    simulation.record_probes([this](double time, std::span<const float> values) {
        recording->add(simulation.scene().probes, time, values);
    });
}

RippleTank::RippleTank(std::unique_ptr<State> state) : state_(std::move(state)) {}
RippleTank::RippleTank(const RippleTank& other) : state_(std::make_unique<State>(other.state_.get())) {}
RippleTank::RippleTank(RippleTank&&) noexcept = default;
RippleTank& RippleTank::operator=(RippleTank&&) noexcept = default;
RippleTank::~RippleTank() = default;

RippleTank& RippleTank::operator=(const RippleTank& other) {
    if (this != &other) *this = RippleTank(other);
    return *this;
}

RippleTank RippleTank::load(const std::string& scene, const std::vector<std::string>& settings, Arrays arrays) {
    return RippleTank(std::make_unique<State>(with_arrays(load_scene(scene, settings), std::move(arrays))));
}

RippleTank RippleTank::parse(std::string_view text, const std::vector<std::string>& settings, Arrays arrays) {
    return RippleTank(
        std::make_unique<State>(with_arrays(parse_scene(text, "scene text", settings), std::move(arrays))));
}

std::vector<std::string> RippleTank::scene_names() {
    const std::vector<std::string_view> names = builtin_scene_names();
    return {names.begin(), names.end()};
}

void RippleTank::step(std::int64_t count) {
    if (count < 0) throw InputError(fmt::format("the number of steps must be 0 or more, not {}", count));
    state_->advance(steps() + std::min(count, Simulation::unlimited - steps()), infinity);
}

void RippleTank::run_until(double time) {
    if (!std::isfinite(time)) throw InputError(fmt::format("the time to run until must be finite, not {}", time));
    require_reachable(state_->simulation, time);
    state_->advance(Simulation::unlimited, time);
}

void RippleTank::poke(double x, double y, double radius, double amplitude) {
    Poke drop{.position = point_in(state_->simulation.scene().tank, "a poke", {x, y})};
    schema<Poke>().find("radius")->set(drop, Value::of(radius));
    schema<Poke>().find("amplitude")->set(drop, Value::of(amplitude));
    state_->simulation.poke(drop);
}

void RippleTank::set(std::string_view key, double value) {
    state_->set(key, Value::of(value));
}

void RippleTank::set(std::string_view key, std::string_view value) {
    state_->set(key, parse_loose_value(value, {std::make_shared<const std::string>(key)}));
}

void RippleTank::set_array(std::string_view key, Array array) {
    state_->set_arrays.set(state_->simulation, key, std::move(array));
    state_->warnings.reset();
}

void RippleTank::set_threads(int count) {
    decode(Value::of(static_cast<double>(count)), {.key = "the number of threads", .valid = {1, 1024}}, count);
    state_->simulation.switch_solver(cpu_solver_factory(count));
    state_->threads = count;
}

void RippleTank::on_progress(std::function<void(double)> report) {
    state_->report = std::move(report);
}

std::vector<std::string> RippleTank::warnings() const {
    if (!state_->warnings) state_->warnings = all_warnings(state_->simulation.scene(), state_->simulation.problem());
    return *state_->warnings;
}

std::array<int, 2> RippleTank::shape() const {
    const Grid& grid = state_->simulation.problem().grid;
    return {grid.y.cells, grid.x.cells};
}

double RippleTank::cell() const {
    return state_->simulation.problem().grid.cell;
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
    return probe_columns(state_->simulation.scene());
}

double RippleTank::probe(std::string_view name) const {
    const ProbeChoice choice = ProbeChoice::of(state_->simulation.scene().probes, name);
    if (choice.is_array) {
        throw InputError(
            fmt::format(R"("{0}" is {1} probes; name one, such as "{0}.1", or record them all as a series)", name,
                        choice.points.size()));
    }
    return displacement_at(state_->simulation, choice.points[0]);
}

std::vector<std::array<double, 2>> RippleTank::probe_positions(std::string_view name) const {
    const std::vector<Vec2> points = ProbeChoice::of(state_->simulation.scene().probes, name).points;
    std::vector<std::array<double, 2>> positions(points.size());
    std::ranges::transform(points, positions.begin(), [](Vec2 point) { return std::array{point.x, point.y}; });
    return positions;
}

std::string RippleTank::png() const {
    return png_bytes(overview_of(state_->simulation));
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

void RippleTank::start_recording() {
    if (state_->simulation.scene().probes.empty())
        throw InputError("there is nothing to record: the scene has no [[probe]]");
    state_->simulation.flush_probes();
    state_->recording.emplace();
    state_->keep_recording();
}

results::Series RippleTank::series(std::string_view name) const {
    Simulation& simulation = state_->simulation;
    const ProbeChoice choice = ProbeChoice::of(simulation.scene().probes, name);
    if (!state_->recording) throw InputError("there is no series before start_recording() is called");
    simulation.check_bounds();
    require_strong_enough(simulation, Output::field);
    simulation.flush_probes();
    results::Series series = state_->recording->series(simulation.scene().probes, choice);
    // The solver reads the probes as a step starts, so it has yet to read them now.
    series.times.push_back(time());
    for (const Vec2 point : choice.points) series.values.push_back(static_cast<float>(simulation.sample(point)));
    return series;
}

}  // namespace wavetank
