#pragma once

#include <complex>
#include <string>
#include <vector>

#include "io/table.hpp"
#include "response/steady_wave.hpp"

namespace wavetank {

/// The steady wave far from the tank: at a distance r from its middle, that of one point source there whose amplitude
/// and phase depend on the direction.
struct FarField {
    double frequency = 0;
    std::vector<double> angles;                ///< in degrees counter-clockwise from x, evenly from −180 to 180
    std::vector<std::complex<double>> values;  ///< NaN behind a barrier or a closed edge
    bool scattered = false;  ///< a source reaches the open edges, so this is only what the objects add to its wave
    std::vector<std::string> warnings;

    [[nodiscard]] std::vector<double> amplitudes() const;
    /// Frequency, angle, amplitude and phase, in degrees.
    [[nodiscard]] std::vector<Column> table() const;
};

/// From the wave on a contour just inside the open edges. Throws what steady_wave() does, and an InputError if the tank
/// is closed, or anything but one straight barrier crosses the contour.
FarField far_field(const Scene& scene, double frequency, const Runner& runner);
/// The same for the scene's steady wave, if that is already known.
FarField far_field(const Scene& scene, const SteadyWave& wave, const Runner& runner);

/// Throws at once what far_field() would of the tank's shape.
void require_far_field(const Scene& scene);

}  // namespace wavetank
