#include "sim/sources/follower.hpp"

#include <algorithm>
#include <cmath>

namespace wavetank {
namespace {

constexpr std::size_t most_sounding_beats = 64;
/// The corners of the two filters, over the source's frequency.
constexpr double loudness_corner = 2;
constexpr double level_corner = 1.0 / 8;

}  // namespace

std::complex<double> Follower::bursts(const SignalGenerator& signal, double time) {
    const Source& source = signal.source();
    if (heard_ > 0 && time >= source.start) {
        // A formula has no end, so each beat starts it afresh.
        if (source.signal == Signal::formula) beats_.clear();
        if (beats_.size() == most_sounding_beats) beats_.erase(beats_.begin());
        beats_.push_back({time, heard_});
    }
    std::erase_if(beats_,
                  [&](const Beat& beat) { return beat.time > time || time - beat.time >= signal.struck_length(); });
    std::complex<double> sum;
    for (const Beat& beat : beats_) sum += beat.strength * signal.struck(time - beat.time, time);
    return sum;
}

std::complex<double> Follower::next(const SignalGenerator& signal, double strength, double time, double dt) {
    const Source& source = signal.source();
    const double turn = 2 * pi * source.frequency * dt;
    std::complex<double> value;
    if (source.follow == Follow::beats) {
        value = strength * bursts(signal, time);
    } else {
        // Quicker changes would make waves far shorter than the source's own.
        const double share = -std::expm1(-loudness_corner * turn);
        loudness_[0] += share * (heard_ - loudness_[0]);
        loudness_[1] += share * (loudness_[0] - loudness_[1]);
        if (loudness_[0] + loudness_[1] < 1e-20) loudness_ = {};
        value = strength * loudness_[1] * signal.shape_at(time);
    }
    if (source.imposes()) return value;
    // Music in time with the source would pump a closed tank up. So both the momentum and the volume that it has given
    // are drawn back to 0, by a critically damped spring that is too slow to alter its waves.
    const double rate = std::min(level_corner * turn, 0.1);
    value -= rate * (2.0 * sums_[0] + rate * sums_[1]);
    sums_[0] += value;
    sums_[1] += sums_[0];
    if (std::norm(sums_[0]) + std::norm(sums_[1]) < 1e-80) sums_ = {};  // below any float
    return value;
}

void Follower::carry(std::complex<double> sum, double pace) {
    sums_ = {sum, sums_[1] / (pace * pace)};
}

}  // namespace wavetank
