#include "sim/sources/signal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numbers>

#include "scene/schema/schema.hpp"
#include "scene/spelling.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr double fade_cycles = 2;
/// The slope of this window is sin⁴, which has nothing at three or more whole cycles.
constexpr double window_periods = 6;
constexpr double most_samples_to_come = 4096;
constexpr double ricker_delay = 1.5;
/// In periods. A hump starts at 2e-7 of its height.
constexpr double hump_delay = 1.25;
constexpr int most_overlapping_bursts = 64;
/// Of the burst that a steady signal sends at a beat, in cycles.
constexpr double struck_cycles = 2;
constexpr double struck_attack = 0.3;
/// A sharper edge would leave grid-sized ripples behind.
constexpr double pulse_edge_cells = 4;
/// A file keeps waves of 6 cells whole, and loses those under 3, which the grid cannot carry along its axes.
constexpr double grain_cells = 2;

/// From 0 to 1 over two cycles. Its slope has no component at the carrier, so a sine fades with no net push.
double fade_in(double cycles) {
    return eased(cycles / fade_cycles);
}

double fade_slope(double cycles) {
    return (1 - std::cos(2 * pi * std::clamp(cycles / fade_cycles, 0.0, 1.0))) / fade_cycles;
}

/// In step with sin(2π·turns).
double triangle_wave(double turns) {
    const double from_crest = turns - 0.25;
    return 1 - 4 * std::abs(from_crest - std::round(from_crest));
}

/// A Gaussian, or its slope with a peak of 1.
double hump(double cycles, bool slope) {
    if (cycles >= 2 * hump_delay) return 0;
    const double a = pi * (cycles - hump_delay);
    return std::exp(-a * a) * (slope ? -a * std::sqrt(2 * std::numbers::e) : 1);
}

/// The settings of one burst from `start`. A formula keeps its repeat, which is all that says when it ends.
Source as_shot(Source source, double start) {
    source.start = start;
    source.stop = infinity;
    source.shots = 0;
    if (source.signal != Signal::formula) source.repeat = 0;
    return source;
}

double soft_step(double time, double width) {
    if (time >= width) return 1;
    return time <= 0 ? 0 : (1 - std::cos(pi * time / width)) / 2;
}

std::shared_ptr<const Formula> formula_of(const Source& source) {
    return source.signal == Signal::formula && !source.is_hull()
               ? std::make_shared<Formula>(source.formula, Formula::Of::time)
               : nullptr;
}

}  // namespace

SignalGenerator::SignalGenerator(Source source) : source_(std::move(source)), formula_(formula_of(source_)) {}

double SignalGenerator::burst_at(double age) const {
    return source_.repeat > 0 && !source_.is_steady() ? std::floor(age / source_.repeat) : 0;
}

double SignalGenerator::cycles_after(double age) const {
    if (source_.signal == Signal::file) return source_.playback * age;  // seconds of the file
    if (source_.signal != Signal::chirp) return source_.frequency * age;
    return (source_.frequency + (source_.end_frequency - source_.frequency) * age / (2 * source_.duration)) * age;
}

double SignalGenerator::burst_length() const {
    switch (source_.signal) {
        case Signal::ricker: return 3 * ricker_delay / source_.frequency;
        case Signal::hump: return 2 * hump_delay / source_.frequency;
        case Signal::packet: return source_.cycles / source_.frequency;
        case Signal::chirp: return source_.duration;
        case Signal::pulse: return source_.duration + pulse_edge_cells * crossing_;
        case Signal::file:
            return samples_ ? (samples_->duration() + SampledSignal::reach * grain()) / source_.playback : 0;
        default: return 0;
    }
}

double SignalGenerator::grain() const {
    return std::max(samples_->interval(), grain_cells * crossing_ * source_.playback);
}

double SignalGenerator::formula_at(double age) const {
    const double value = (*formula_)(age);
    if (std::isnan(value) || std::abs(value) > any_amplitude.high) {
        source_.where.fail(fmt::format("the formula of source \"{}\" is {} at t = {:g}, but must be from {:g} to {:g}",
                                       source_.name,
                                       std::isnan(value) ? "NaN (not a number)" : fmt::format("{:g}", value), age,
                                       any_amplitude.low, any_amplitude.high));
    }
    return value;
}

void SignalGenerator::fit(const Scene& scene, const WaveKind& kind, double pace) {
    // Short waves on water are slow, so the time is that in which the shortest good one moves on by a cell.
    const double cell = scene.tank.cell();
    crossing_ = scene.tank.is_water() ? 1 / (6 * kind.frequency(6 * cell)) : kind.time_to_cross(cell) / pace;
    for (SignalGenerator& shot : shots_) shot.fit(scene, kind, pace);
    // The file is chosen after the signal, in the panel.
    if (source_.signal != Signal::file || source_.file.empty() || source_.is_hull()) {
        samples_ = nullptr;
        return;
    }
    try {
        samples_ = std::make_shared<SampledSignal>(source_, scene.folder);
    } catch (const InputError& error) {
        source_.where.fail(fmt::format("source \"{}\": {}", shortened(source_.name), error.what()));
    }
}

bool SignalGenerator::is_spent(double time) const {
    const double age = time - source_.start;
    if (source_.signal == Signal::formula) return age >= source_.repeat;
    if (source_.signal == Signal::chirp || source_.signal == Signal::pulse) return age >= burst_length();
    return cycles_after(age) + extra_cycles_ >= cycles_after(burst_length());
}

void SignalGenerator::retune_shots(const Source& source, double time, double new_time) {
    const bool can_fire = source.sends_bursts() && source.has_signal();
    if (!can_fire || source.signal != source_.signal || new_time != time) shots_.clear();
    std::erase_if(shots_, [&](const SignalGenerator& shot) { return shot.is_spent(time); });
    for (SignalGenerator& shot : shots_) shot.retune(as_shot(source, shot.source_.start), time, time);
    if (can_fire && source.shots > 0 && source.shots != source_.shots && std::ssize(shots_) < most_overlapping_bursts)
        shots_.emplace_back(as_shot(source, new_time));
}

void SignalGenerator::retune(const Source& source, double time, double new_time) {
    retune_shots(source, time, new_time);
    const double since = time - source_.start;
    const double number = burst_at(since);
    const double age = since - number * source_.repeat;
    const double cycles = cycles_after(age) + (number == retuned_burst_ ? extra_cycles_ : 0);
    const bool rescaled = new_time != time;
    const bool goes_on = since > 0 && (source.start == source_.start || rescaled) && source.signal == source_.signal &&
                         source.file == source_.file;
    if (source.shape != source_.shape || source.signal != source_.signal || source.formula != source_.formula)
        formula_ = formula_of(source);
    source_ = source;
    retuned_burst_ = rescaled ? burst_at(new_time - source.start) : number;
    const double new_age = rescaled ? new_time - source.start - retuned_burst_ * source.repeat : age;
    extra_cycles_ = goes_on ? cycles - cycles_after(new_age) : 0;
}

std::complex<double> SignalGenerator::burst(double age, double extra_cycles, double until_stop) const {
    const bool sweeps = source_.signal == Signal::chirp;
    const double rise = sweeps ? (source_.end_frequency - source_.frequency) / source_.duration : 0;
    const double frequency = source_.frequency + rise * age;
    const double last_frequency = sweeps ? source_.end_frequency : source_.frequency;
    const double fade = fade_in(until_stop * last_frequency);
    const double cycles = cycles_after(age) + extra_cycles;
    const auto carrier = [&] {
        return std::polar(1.0, 2 * pi * (cycles - std::floor(cycles)) + radians(source_.phase));
    };
    // A burst is the exact rate of change of an envelope on a cosine, so it leaves no net push. Hence the part
    // in quadrature, which is the envelope's slope per radian.
    const auto shaped = [&](double envelope, double slope) {
        if (source_.imposes()) return carrier() * (envelope * fade);
        const double fading = fade_slope(until_stop * last_frequency) * last_frequency / frequency;
        return carrier() * std::complex<double>(envelope * fade, (envelope * fading - slope * fade) / (2 * pi));
    };
    switch (source_.signal) {
        case Signal::sine: {
            // Each fade alone leaves no push, but two that overlap would.
            const bool brief = (source_.stop - source_.start) * frequency < 2 * fade_cycles * (1 - 1e-9);
            return brief ? shaped(fade_in(cycles), fade_slope(cycles)) : carrier() * (fade_in(cycles) * fade);
        }
        case Signal::ricker: {
            const double a = std::min(pi * std::abs(cycles - ricker_delay), 30.0);
            return {0, (1 - 2 * a * a) * std::exp(-a * a) * fade};
        }
        case Signal::packet: {
            if (cycles >= source_.cycles) return {};
            const double turn = 2 * pi * cycles / source_.cycles;
            if (source_.envelope == Envelope::sine) {
                return shaped(std::sin(turn / 2), pi * std::cos(turn / 2) / source_.cycles);
            }
            if (source_.envelope == Envelope::gaussian) {
                const double p = gaussian_reach * (turn / pi - 1);
                return shaped(std::exp(-p * p), -4 * gaussian_reach * p * std::exp(-p * p) / source_.cycles);
            }
            return shaped((1 - std::cos(turn)) / 2, pi * std::sin(turn) / source_.cycles);
        }
        case Signal::chirp: {
            if (age >= source_.duration) return {};
            const double left = cycles_after(source_.duration) - cycles_after(age);
            const double envelope = fade_in(cycles) * fade_in(left);
            return shaped(envelope, fade_slope(cycles) * fade_in(left) - fade_in(cycles) * fade_slope(left) -
                                        envelope * rise / (frequency * frequency));
        }
        case Signal::triangle: {
            const double turns = cycles + source_.phase / 360;
            return std::complex<double>(triangle_wave(turns + 0.25), triangle_wave(turns)) * (fade_in(cycles) * fade);
        }
        case Signal::pulse: {
            const double edge = pulse_edge_cells * crossing_;
            return {0, (soft_step(age, edge) - soft_step(age - source_.duration, edge)) * fade};
        }
        case Signal::file: return {0, samples_ ? samples_->at(cycles, grain()) * fade : 0};
        case Signal::hump: return {0, hump(cycles, sends_slope(source_)) * fade};
        case Signal::formula: break;
    }
    return {0, formula_at(age) * fade};
}

double SignalGenerator::struck_length() const {
    if (source_.is_steady()) return struck_cycles / source_.frequency;
    return source_.signal == Signal::formula ? infinity : burst_length();
}

std::complex<double> SignalGenerator::struck(double age, double time) const {
    if (time >= source_.stop) return {};
    if (!source_.is_steady()) return burst(age, 0, source_.stop - time);
    // It rises at once, so that the eye puts it on the beat.
    const double cycles = source_.frequency * age;
    const double envelope =
        eased(cycles / struck_attack) * eased((struck_cycles - cycles) / (struck_cycles - struck_attack));
    return std::polar(envelope * fade_in((source_.stop - time) * source_.frequency),
                      2 * pi * cycles + radians(source_.phase));
}

std::complex<double> SignalGenerator::shape_at(double time) const {
    if (source_.is_hull()) return {};
    std::complex<double> sum = bursts(time, burst_at(time - source_.start));
    for (const SignalGenerator& shot : shots_) {
        if (!shot.is_spent(time)) sum += shot.bursts(time, 0);
    }
    return sum;
}

std::complex<double> SignalGenerator::bursts(double time, double newest) const {
    const double since = time - source_.start;
    if (since < 0 || time >= source_.stop) return {};
    std::complex<double> sum;
    for (int back = 0; back <= newest && back < most_overlapping_bursts; ++back) {
        const double number = newest - back;
        const double age = std::max(0.0, since - number * source_.repeat);
        if (back > 0 && age >= burst_length()) break;
        sum += burst(age, number == retuned_burst_ ? extra_cycles_ : 0, source_.stop - time);
    }
    // The filter looks ahead, so a loop is seamless only with the start of its next round.
    if (samples_ && source_.repeat > 0) sum += burst(since - (newest + 1) * source_.repeat, 0, source_.stop - time);
    return sum;
}

double SignalGenerator::sum_to_come(double time, double dt) const {
    double sum = own_sum_to_come(time, dt);
    for (const SignalGenerator& shot : shots_) sum += shot.own_sum_to_come(time, dt);
    return sum;
}

double SignalGenerator::own_sum_to_come(double time, double dt) const {
    const double since = time - source_.start;
    if (since <= 0 || time >= source_.stop) return 0;
    // Later bursts add up to nothing. Nor does the rest of a long signal, once it is faded in under a smooth window.
    const double newest = burst_at(since);
    const double age = since - newest * source_.repeat;
    const double rise =
        source_.signal == Signal::chirp ? (source_.end_frequency - source_.frequency) / source_.duration : 0;
    const double period = 1 / (source_.frequency + rise * std::min(age, source_.duration));
    double left = source_.stop - time;
    if (source_.signal == Signal::chirp) left = std::min(left, source_.duration - age);
    if (source_.signal == Signal::packet || source_.signal == Signal::ricker || source_.signal == Signal::hump) {
        left = std::min(left, burst_length() - age - (newest == retuned_burst_ ? extra_cycles_ : 0) * period);
    }
    const bool ends = left < 2 * window_periods * period;
    const double span = ends ? left + dt : (fade_cycles + window_periods) * period;
    const double stride = std::max(1.0, span / dt / most_samples_to_come);
    double sum = 0;
    for (int n = 0; n * stride * dt < span; ++n) {
        const double ahead = ((n + 0.5) * stride - 0.5) * dt;
        const double turn = ends ? 0 : 2 * pi * std::clamp((ahead / period - fade_cycles) / window_periods, 0.0, 1.0);
        const double window = 1 - (turn - 4 * std::sin(turn) / 3 + std::sin(2 * turn) / 6) / (2 * pi);
        sum += window * bursts(time + ahead, newest).imag();
    }
    return sum * stride * source_.amplitude;
}

double eased(double share) {
    const double r = std::clamp(share, 0.0, 1.0);
    return r == 1 ? 1 : r - std::sin(2 * pi * r) / (2 * pi);
}

double shuttled(double time, double period, double pause) {
    const double lap = time / period - std::floor(time / period);
    if (pause == 0) return 1 - std::abs(2 * lap - 1);
    const double leg = 0.5 - pause / period;
    return lap < 0.5 ? std::min(lap / leg, 1.0) : std::max(1 - (lap - 0.5) / leg, 0.0);
}

Pole pole_of(const Source& source, int number, double time) {
    if (!source.is_multipole()) return {moved(source, source.position, time)};
    const double angle = radians(source.angle + source.spin * time) + 2 * pi * number / source.poles;
    return {moved(source, source.position + direction(angle) * source.radius, time), number % 2 == 0 ? 1.0 : -1.0};
}

Vec2 moved(const Source& source, Vec2 point, double time) {
    const double lap = time / source.period - std::floor(time / source.period);
    switch (source.motion) {
        case Motion::straight: return point + source.velocity * time;
        case Motion::shuttle: return point + source.travel * shuttled(time, source.period, source.pause);
        case Motion::orbit: break;
    }
    return source.center + rotated(point - source.center, direction((source.clockwise ? -2 : 2) * pi * lap));
}

}  // namespace wavetank
