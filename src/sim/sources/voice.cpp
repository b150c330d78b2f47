#include "sim/sources/voice.hpp"

#include <tuple>
#include <utility>

#include "sim/grid/shore.hpp"
#include "sim/sources/coupling.hpp"

namespace wavetank {
namespace {

/// In each step. What a formula or a file does more slowly than this counts as a push that it is meant to give.
constexpr double leak = 1.0 / 600;

}  // namespace

bool Voice::lets_go() const {
    return !source().is_steady() && source().signal != Signal::formula && source().signal != Signal::file;
}

double Voice::radians_per_step() const {
    const bool sweeps = source().signal == Signal::chirp;
    return 2 * pi * dt_ * (sweeps ? std::min(source().frequency, source().end_frequency) : source().frequency);
}

void Voice::retune(const Source& source, const Scene& scene, const WaveKind& kind, const Problem& problem,
                   EditTiming timing) {
    const Source old = signal_.source();
    const Coupling coupling = Coupling::of(problem, source);
    const double gain = source.shape == SourceShape::line ? coupling.line : coupling.point;
    const bool changes = source != old || problem.dt != dt_ || gain != gain_ || timing.momentum_kept != 1;
    gain_ = gain;
    energy_scale_ = (problem.sea ? problem.sea->energy_scale : 1 / density_at(problem, source.middle())) / gain;
    if (source != old || timing.before != timing.after) signal_.retune(source, timing.before, timing.after);
    const bool smoothed = source.signal == Signal::file || source.signal == Signal::pulse;
    signal_.fit(scene, kind, smoothed ? local_pace(scene, problem, source) : 1);
    dt_ = problem.dt;
    breadth_ = length(source.to - source.from) / problem.grid.cell / problem.courant;
    if (source.is_hull()) {
        (helm_ ? *helm_ : helm_.emplace()).retune(source, scene.tank, kind, timing.before, timing.after);
    } else {
        helm_.reset();
    }
    if (!old.follows()) follower_ = {};
    if (!changes || timing.after == 0) return;
    if (source.shape != old.shape) sent_ = {};
    // What it has given is part of the wave, and the rest of its signal must take back as much as that now is.
    for (std::complex<double>& sent : sent_) sent *= timing.momentum_kept;
    pushed_ *= timing.momentum_kept;
    if (source.imposes() || source.shape != SourceShape::point) {
        pushed_ = 0;
        leaky_sums_ = debt_ = {};
        follower_.carry(follower_.sum() / timing.pace, timing.pace);
        return;
    }
    pushed_ /= timing.pace;
    if (source.follows()) {
        leaky_sums_ = debt_ = {};
        return follower_.carry({0, pushed_}, timing.pace);
    }
    debt_[1] /= timing.pace;
    for (double& sum : leaky_sums_)
        sum *= source.signal != old.signal ? 0 : old.playback / (source.playback * timing.pace);
    const double proper = signal_.is_balanced() ? -gain_ * signal_.sum_to_come(timing.after, dt_)
                                                : strength() * (leaky_sums_[0] - leaky_sums_[1]);
    // A pulse is all push, and what it has given stays given.
    debt_[0] = source.signal == Signal::pulse && old.signal == Signal::pulse ? 0 : proper - pushed_ - debt_[1];
}

std::complex<double> Voice::send(double time) {
    if (helm_) {
        helm_->steer(time + dt_, dt_);
        // About its hollow's own energy for each length that it sails.
        const HullPose& pose = helm_->last_pose();
        power_ = pose.draft * pose.draft * std::min(length(helm_->pose().position - pose.position) / pose.size.x, 0.1);
        return {0, pose.draft != 0 ? 1.0 : 0.0};
    }
    const double before = last_;
    std::complex<double> value;
    if (source().imposes()) {
        value = impose(time + dt_);
    } else if (source().shape == SourceShape::point) {
        value = {0, push(time)};
    } else {
        const std::complex<double> ahead =
            source().follows() ? follower_.next(signal_, strength(), time + dt_, dt_) : gain_ * signal_.at(time + dt_);
        last_ = ahead.imag();
        value = ahead - sent_[0];
        sent_ = {sent_[1], ahead};
    }
    // For a sine of amplitude A, these have the means 2A²·ω·dt for each pole, and (A·ω·dt)²/courant for each cell.
    const double change = last_ - before;
    power_ = source().shape == SourceShape::point ? 2 * pi * source().poles * std::abs(last_ * change)
                                                  : 2 * breadth_ * change * change;
    power_ *= energy_scale_;
    return value;
}

double Voice::push(double time) {
    if (source().follows()) {
        last_ = follower_.next(signal_, strength(), time, dt_).imag();
        pushed_ = follower_.sum().imag();
        return last_;
    }
    const double shape = signal_.shape_at(time).imag();
    last_ = shape * strength();
    double repaid = 0;
    if (debt_ != std::array<double, 2>{}) {
        const double rate = signal_.is_balanced() ? std::min(radians_per_step(), 0.25) : 0.05;
        debt_[1] += rate * debt_[0];
        debt_[0] -= rate * debt_[0];
        repaid = rate * debt_[1];
        debt_[1] -= repaid;
        if (std::abs(debt_[0]) + std::abs(debt_[1]) < 1e-40) debt_ = {};  // below any float
    }
    pushed_ += last_ + repaid;
    if (!signal_.is_balanced()) {
        leaky_sums_[0] += shape - leak * leaky_sums_[0];
        leaky_sums_[1] += leak * (leaky_sums_[0] - leaky_sums_[1]);
        pushed_ = strength() * (leaky_sums_[0] - leaky_sums_[1]) - debt_[0] - debt_[1];
    }
    return last_ + repaid;
}

std::complex<double> Voice::impose(double time) {
    std::complex<double> value =
        source().follows() ? follower_.next(signal_, source().amplitude, time, dt_) : signal_.at(time);
    last_ = value.imag();
    sent_ = {};
    if (!lets_go()) {
        holding_ = time < source().stop;
        return value;
    }
    if (std::abs(value) < 1e-9 * std::abs(source().amplitude)) value = 0;  // a Ricker pulse never quite ends
    holding_ = value != 0.0 || held_ != 0.0;
    change_ = value - std::exchange(held_, value);
    return change_;
}

std::complex<double> Voice::sum(double time) const {
    if (source().shape == SourceShape::line) return sent_[0] + sent_[1];
    if (source().follows() && !source().imposes()) return {0, pushed_};
    if (helm_ || source().imposes() || source().signal == Signal::pulse) return {};
    if (signal_.is_balanced()) return {0, -gain_ * signal_.sum_to_come(time, dt_) - debt_[0] - debt_[1]};
    return {0, time < source().stop ? pushed_ : -debt_[0] - debt_[1]};
}

void Voice::rehearse(double time) const {
    if (helm_ || source().signal != Signal::formula || source().follow == Follow::beats) return;
    std::ignore = signal_.at(source().shape == SourceShape::point && !source().imposes() ? time : time + dt_);
}

double Voice::swing() const {
    if (source().amplitude == 0) return 0;
    if (!signal_.is_balanced() || source().follows()) return infinity;
    const double radians = radians_per_step();
    return std::abs(strength()) * (source().shape == SourceShape::point ? 1 / radians : 2) / radians;
}

}  // namespace wavetank
