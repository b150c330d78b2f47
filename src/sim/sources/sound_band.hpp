#pragma once

#include <span>

namespace wavetank {

/// Where a sound's energy lies. Both frequencies are 0 for silence.
struct SoundBand {
    double low = 0;   ///< a twentieth of the energy is below this
    double high = 0;  ///< and nine tenths are below this
};

/// In cycles a sample, measured on the loudest few seconds, without their mean.
SoundBand band_of(std::span<const float> values);

}  // namespace wavetank
