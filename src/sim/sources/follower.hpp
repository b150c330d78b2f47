#pragma once

#include <array>
#include <complex>
#include <vector>

#include "sim/sources/signal.hpp"

namespace wavetank {

/// Shapes one source's signal by the music, step by step.
class Follower {
public:
    /// The loudness, or the strength of a beat, for the next step.
    void hear(double value) { heard_ = value; }
    /// The signal at `time`, a step after the last, times `strength`.
    [[nodiscard]] std::complex<double> next(const SignalGenerator& signal, double strength, double time, double dt);
    /// The sum of all that next() has given.
    [[nodiscard]] std::complex<double> sum() const { return sums_[0]; }
    /// Takes that sum to be `sum`, after an edit has scaled the wave or changed the source.
    void carry(std::complex<double> sum, double pace);

private:
    struct Beat {
        double time;
        double strength;
    };

    [[nodiscard]] std::complex<double> bursts(const SignalGenerator& signal, double time);

    double heard_ = 0;
    std::array<double, 2> loudness_{};            ///< in the two stages of a low-pass filter
    std::vector<Beat> beats_;                     ///< whose bursts still sound
    std::array<std::complex<double>, 2> sums_{};  ///< once and twice over
};

}  // namespace wavetank
