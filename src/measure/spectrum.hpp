#pragma once

#include <span>
#include <vector>

#include "measure/peaks.hpp"

namespace wavetank {

struct Spectrum {
    std::vector<double> frequencies;
    std::vector<double> amplitudes;  ///< a steady sine reads its own amplitude
    std::vector<Peak> peaks;         ///< without the window's side lobes, or anything too slow for the trace to tell
};

/// Of a trace without its mean, under a Hann window. The times rise, by steps that may vary. NaN counts as 0.
/// Empty for fewer than 16 samples.
Spectrum spectrum_of(std::span<const double> times, std::span<const float> values);

}  // namespace wavetank
