#pragma once

#include <string>
#include <vector>

#include "response/runner.hpp"

namespace wavetank {

inline constexpr int most_spectrum_points = 10'001;

struct TransmissionRequest {
    double low = 0;  ///< in hertz
    double high = 0;
    int points = 201;
    double time = 0;  ///< if above 0, the pulse is followed for this long, and not until it has died away
};

struct Transmission {
    std::vector<double> frequencies;
    /// For each of the scene's screens, the net power through it over that without objects. NaN where there is none
    /// without them.
    std::vector<std::vector<double>> screens;
    double time = 0;  ///< for which the pulse was followed
    std::vector<std::string> warnings;
};

/// Sends one pulse from the scene's sources, with its objects and without. Throws an InputError if there is no source
/// or screen, something moves, the grid cannot carry the band, or the pulse does not die away.
Transmission transmission(const Scene& scene, const TransmissionRequest& request, const Runner& runner);

/// A band round the frequency of the scene's sources that its grid carries. Throws an InputError if none has one.
TransmissionRequest usual_band(const Scene& scene);

}  // namespace wavetank
