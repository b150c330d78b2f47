#pragma once

#include <array>
#include <complex>
#include <optional>
#include <utility>

#include "sim/grid/problem.hpp"
#include "sim/sources/follower.hpp"
#include "sim/sources/helm.hpp"
#include "sim/sources/signal.hpp"

namespace wavetank {

/// One source, step by step: what it sends to its cells, and what it has sent.
class Voice {
public:
    explicit Voice(const Source& source) : signal_(source) {}
    /// A voice that has sent nothing yet, and keeps in step with that signal.
    explicit Voice(SignalGenerator signal) : signal_(std::move(signal)) {}

    [[nodiscard]] const SignalGenerator& signal() const { return signal_; }
    [[nodiscard]] const Source& source() const { return signal_.source(); }

    /// Only a hull has one.
    [[nodiscard]] const std::optional<Helm>& helm() const { return helm_; }

    /// When an edit comes, by the clock before it and the clock after it, and its Problem::fastest_step_ratio().
    struct EditTiming {
        double before;
        double after;
        double pace;
        double momentum_kept;  ///< how much more than that it scales the wave's velocity by
    };
    /// Takes the source's settings and the grid that hold from now on.
    void retune(const Source& source, const Scene& scene, const WaveKind& kind, const Problem& problem,
                EditTiming timing);
    /// After retune(), for a point of a probe array.
    void play(std::shared_ptr<const SampledSignal> samples) { signal_.play(std::move(samples)); }

    /// What the music does in the next step, for a source that follows it.
    void hear(double value) { follower_.hear(value); }
    /// Throws what send() would, and changes nothing.
    void rehearse(double time) const;
    /// What the taps get in the step that starts at `time`.
    [[nodiscard]] std::complex<double> send(double time);

    /// Whether an imposed source holds its cells in that step.
    [[nodiscard]] bool holding() const { return holding_; }
    /// Whether it lets go between bursts, and so imposes only the changes in its signal.
    [[nodiscard]] bool lets_go() const;
    /// The change that such a source imposed in that step.
    [[nodiscard]] std::complex<double> last_change() const { return change_; }
    /// The energy that that step would send into open water.
    [[nodiscard]] double power() const { return power_; }
    /// The running sum of send() at `time`, less any permanent push.
    [[nodiscard]] std::complex<double> sum(double time) const;
    /// The amplitude of send() summed twice over time, or infinity if the signal has no frequency.
    [[nodiscard]] double swing() const;

private:
    [[nodiscard]] std::complex<double> impose(double time);
    [[nodiscard]] double push(double time);
    [[nodiscard]] double radians_per_step() const;

    [[nodiscard]] double strength() const { return gain_ * source().amplitude; }

    SignalGenerator signal_;
    Follower follower_;
    std::optional<Helm> helm_;
    double gain_ = 1;          ///< its Coupling. It is applied here, so that a change of it leaves no net push.
    double energy_scale_ = 1;  ///< of the power
    double dt_ = 0;
    double breadth_ = 0;  ///< of a line, in cells, over the Courant number
    double power_ = 0;
    double last_ = 0;  ///< the signal, a step ago

    /// A line's last two values. Differencing what was really sent leaves no offset after a live change.
    std::array<std::complex<double>, 2> sent_{};

    std::complex<double> held_{};  ///< an imposed burst's last value
    std::complex<double> change_{};
    bool holding_ = false;

    // A point that is changed in mid-swing would leave a net push, so it pays that back over about a period.
    double pushed_ = 0;
    /// Their difference is the sum of the signal so far, for an amplitude of 1, less any slow part of that sum.
    std::array<double, 2> leaky_sums_{};
    std::array<double, 2> debt_{};  ///< in the two stages of a low-pass filter
};

}  // namespace wavetank
