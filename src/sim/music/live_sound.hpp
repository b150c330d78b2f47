#pragma once

#include <memory>
#include <span>
#include <vector>

#include "sim/music/audible.hpp"
#include "sim/music/spectrogram.hpp"

namespace wavetank {

/// Finds the loudness and the beats of sound as it arrives.
class LiveSound {
public:
    explicit LiveSound(int rate) : spectrograph_(rate) {}

    void add(std::span<const float> samples);
    /// These bands as they are now, with any beat since the last call placed at `time`. The result never changes, so a
    /// replay hears the same.
    [[nodiscard]] std::shared_ptr<const Audible> take(std::span<const Vec2> bands, double time);

private:
    Spectrograph spectrograph_;
    std::vector<ThirdsSpectrum> spectra_;  ///< the last few seconds
    std::size_t judged_ = 0;               ///< how many of them have been searched for beats
};

}  // namespace wavetank
