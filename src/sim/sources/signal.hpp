#pragma once

#include <complex>
#include <memory>
#include <vector>

#include "scene/formula.hpp"
#include "scene/scene.hpp"
#include "scene/wave_kind.hpp"
#include "sim/sources/sampled_signal.hpp"

namespace wavetank {

/// A Gaussian packet is exp(−p²) with p from minus this to this, so it starts at 1e-7 of its height.
inline constexpr double gaussian_reach = 4;

/// A source's signal, times its amplitude.
class SignalGenerator {
public:
    explicit SignalGenerator(Source source);

    /// Takes new settings without a jump in phase at `time`. `new_time` differs only if the clock is being rescaled.
    void retune(const Source& source, double time, double new_time);
    /// Reads the source's file, if that is new, and learns how fast a signal the scene's grid can carry. A file is
    /// silent until then. Throws an InputError if it is unusable. See local_pace() for `pace`.
    void fit(const Scene& scene, const WaveKind& kind, double pace);
    /// Takes these in place of a file's, until the next fit().
    void play(std::shared_ptr<const SampledSignal> samples) { samples_ = std::move(samples); }

    /// The imaginary part is the signal. The real part is a quarter of a period ahead, where there is a carrier.
    /// Throws an InputError where a formula gives no usable number.
    [[nodiscard]] std::complex<double> at(double time) const { return shape_at(time) * source_.amplitude; }
    /// The same for an amplitude of 1.
    [[nodiscard]] std::complex<double> shape_at(double time) const;

    /// For an amplitude of 1: the burst that a beat set off `age` before `time`, and how long such a burst lasts.
    [[nodiscard]] std::complex<double> struck(double age, double time) const;
    [[nodiscard]] double struck_length() const;

    /// Whether the signal is made to add up to nothing. A pulse, a formula, a file or a line's hump need not.
    [[nodiscard]] static bool is_balanced(const Source& source) {
        return source.has_carrier() || source.is_steady() || source.signal == Signal::ricker || sends_slope(source);
    }
    /// Whether a hump is sent as its rate of change, which leaves no net push.
    [[nodiscard]] static bool sends_slope(const Source& source) {
        return source.signal == Signal::hump && (source.shape == SourceShape::point || source.is_row()) &&
               !source.imposes();
    }
    [[nodiscard]] bool is_balanced() const { return is_balanced(source_); }
    /// What a balanced signal's values at each step from `time` on will add up to, on average.
    [[nodiscard]] double sum_to_come(double time, double dt) const;

    [[nodiscard]] const Source& source() const { return source_; }

private:
    /// Drops the shots that are over, retunes the rest, and adds one if `source` asks for it.
    void retune_shots(const Source& source, double time, double new_time);
    /// Of a shot: whether it has all been sent.
    [[nodiscard]] bool is_spent(double time) const;
    /// As sum_to_come(), without the shots.
    [[nodiscard]] double own_sum_to_come(double time, double dt) const;
    /// Of the bursts up to the one of that number.
    [[nodiscard]] std::complex<double> bursts(double time, double newest) const;
    [[nodiscard]] double burst_at(double age) const;
    [[nodiscard]] double cycles_after(double age) const;
    [[nodiscard]] double burst_length() const;
    [[nodiscard]] double grain() const;
    [[nodiscard]] double formula_at(double age) const;
    [[nodiscard]] std::complex<double> burst(double age, double extra_cycles, double until_stop) const;

    Source source_;
    std::shared_ptr<const Formula> formula_;
    std::shared_ptr<const SampledSignal> samples_;
    double crossing_ = 0;      ///< the time that a wave takes to cross a cell
    double extra_cycles_ = 0;  ///< cycles that changes of frequency have added to one burst
    double retuned_burst_ = 0;
    std::vector<SignalGenerator> shots_;  ///< bursts that were fired on top of its own
};

/// Where a point of a source, given at time 0, has moved to.
Vec2 moved(const Source& source, Vec2 point, double time);

/// From 0 to 1 as `share` is, with no slope at either end.
double eased(double share);

/// How much of its way out something has gone that goes out, pauses, comes back and pauses, all in one period.
double shuttled(double time, double period, double pause);

struct Pole {
    Vec2 position;
    double sign = 1;
};

/// Where a pole of a point source is, counted from 0. A plain point is its own only pole.
Pole pole_of(const Source& source, int number, double time);

}  // namespace wavetank
