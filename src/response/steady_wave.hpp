#pragma once

#include <complex>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "response/runner.hpp"

namespace wavetank {

/// What a scene settles to when its sources send a sine wave.
struct SteadyWave {
    double frequency = 0;
    std::shared_ptr<const Problem> problem;
    /// A·exp(iφ) for each of the tank's cells, row by row from the bottom, where u = A·sin(θ + φ) and the reference
    /// source sends sin θ. It is 0 in walls.
    std::vector<std::complex<float>> phasors;
    /// The mean net power through each screen, in power_unit(), towards the right of one who looks from its `from` to
    /// its `to`.
    std::vector<double> power;
    std::vector<std::string> warnings;
};

/// If some sources send that frequency, only they are heard, as in the displays. Otherwise all are tuned to it. Throws
/// an InputError if there is no source, something moves, the grid cannot carry the wave, or it never settles.
SteadyWave steady_wave(const Scene& scene, double frequency, const Runner& runner);

/// That of the reference source. Throws an InputError if no source has one.
double usual_frequency(Scene scene);

/// "W" for water, "W/m" for sound and light, and "m²/s" for a membrane.
std::string_view power_unit(WaveType wave);

}  // namespace wavetank
