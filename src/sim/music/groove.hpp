#pragma once

#include <span>
#include <vector>

#include "sim/music/spectrogram.hpp"

namespace wavetank {

/// What one band of a piece of music does.
struct Groove {
    struct Beat {
        std::size_t spectrum;  ///< the one at which it has just struck
        double strength;       ///< up to 1
    };
    /// Live sound has no future to judge by, and may be only the noise of a room.
    enum class Hearing { recorded, live };

    std::vector<float> loudness;  ///< for each spectrum: 1 at the band's loudest
    std::vector<Beat> beats;

    static Groove of(std::span<const ThirdsSpectrum> spectra, Thirds band, Hearing hearing);
};

}  // namespace wavetank
