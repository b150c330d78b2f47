// Reading a Simulation: totals, samples, probes and means. Stepping and editing it are in simulation.cpp.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/grid/shore.hpp"
#include "sim/mean_store.hpp"
#include "sim/simulation.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Far beyond what the largest source can build up, and short of where squares overflow. GLSL need not make NaN.
constexpr double runaway = 1e16;

}  // namespace

void Simulation::check_bounds(int grace) {
    if (!host_.bounded_at || steps() - *host_.bounded_at >= grace) require_bounded(solver_->totals(0), steps());
}

double Simulation::greatest_amplitude() const {
    double greatest = host_.greatest_amplitude;
    for (const Source& source : host_.scene.sources) {
        // The amplitude only multiplies these, whose own values may have any size.
        const bool own_size = source.signal == Signal::formula || source.signal == Signal::file;
        const double amplitude = own_size ? 0 : source.amplitude;
        greatest = std::max(greatest, std::abs(source.is_hull() ? source.draft : amplitude));
    }
    return greatest;
}

void Simulation::require_bounded(const Totals& totals, std::int64_t step) {
    host_.greatest_amplitude = std::max(host_.greatest_amplitude, totals.peak);
    host_.bounded_at = totals.peak <= runaway ? std::optional(step) : std::nullopt;
    if (host_.bounded_at) return;
    throw Error(fmt::format("the wave has grown past {:g} by t = {:g} s; lower the amplitudes or add damping", runaway,
                            time()));
}

double Simulation::drifted_level() const {
    return host_.problem->level_can_drift ? host_.last_mean - host_.rest_level : 0;
}

Reading Simulation::reading_of(const Totals& totals) const {
    const double amplitude = std::sqrt(totals.fourths / totals.squares);
    return {totals.energy, totals.peak, drifted_level(), std::isnormal(amplitude) ? amplitude : totals.peak};
}

Reading Simulation::read() {
    coming_.reset();
    const double guess = steps() == 0 ? 0 : drifted_level();
    Totals totals = solver_->totals(static_cast<float>(guess));
    require_bounded(totals, steps());
    host_.last_mean = totals.sum / std::max(totals.cells, 1.0);
    // The moments were taken about the last level, which is near enough unless it has moved by a part of a wave.
    if (std::abs(drifted_level() - guess) > 0.02 * std::sqrt(totals.squares / std::max(totals.cells, 1.0))) {
        totals = solver_->totals(static_cast<float>(drifted_level()));
    }
    last_totals_ = totals;
    return reading_of(totals);
}

std::optional<Reading> Simulation::poll_reading() {
    if (!solver_->on_device() || steps() == 0) return read();
    if (!coming_) coming_ = {steps(), solver_->totals_later(static_cast<float>(drifted_level()), last_totals_)};
    if (!coming_->totals.ready()) return std::nullopt;
    ComingTotals come = *std::exchange(coming_, std::nullopt);
    const std::optional<Totals> totals = std::move(come.totals).take();
    last_totals_ = totals.value_or(Totals{.peak = 1});
    if (!totals) return std::nullopt;
    require_bounded(*totals, come.step);
    host_.last_mean = totals->sum / std::max(totals->cells, 1.0);
    return reading_of(*totals);
}

std::unique_ptr<MeanStore> Simulation::make_mean_store(Rect rect) {
    return solver_->make_mean_store(rect);
}

void Simulation::feed(MeanStore& store, const MeanSeed& seed) {
    store.seed(*solver_, seed);
}

void Simulation::feed(MeanStore& store, std::span<const MeanSample> samples) {
    if (!samples.empty()) store.add(*solver_, samples);
}

void Simulation::draw_field(double time, FieldPicture& picture) {
    solver_->draw(static_cast<float>(std::clamp(1 - (this->time() - time) / host_.problem->dt, 0.0, 1.0)), picture);
}

double Simulation::sample(Vec2 point) {
    double sum = 0;
    for (const auto& [i, j, weight] : wet_corners(*host_.problem, point)) {
        sum += weight * solver_->read(Plane::current, {i, j, i + 1, j + 1}).values[0];
    }
    return sum;
}

void Simulation::record_probes(ProbeSink sink) {
    flush_probes();
    probes_.send_to(std::move(sink));
    probes_.attach(*solver_, *host_.problem, host_.scene.probes);
}

void Simulation::flush_probes() {
    probes_.collect(*solver_, true, host_.reversal);
}

void Simulation::close_probes() {
    flush_probes();
    probes_.close(*solver_, time());
    probes_.attach(*solver_, *host_.problem, host_.scene.probes);
}

void Simulation::average_from(double time) {
    average_from_ = time;
    intensity_.reset();
    if (average_due()) intensity_.emplace(*solver_, host_.problem->grid.tank());
}

void Simulation::take_average_from(Simulation& original) {
    average_from_ = original.average_from_;
    intensity_ = original.intensity_;
    if (!intensity_) return;
    solver_->gather_squares();
    solver_->write(Plane::squares, original.solver_->read(Plane::squares, host_.problem->grid.tank()));
}

std::optional<Patch> Simulation::intensity(Rect rect) {
    if (!intensity_) return std::nullopt;
    return without_walls(*host_.problem, intensity_->mean(*solver_, rect));
}

}  // namespace wavetank
