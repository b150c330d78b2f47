#pragma once

#include <optional>
#include <span>
#include <vector>

namespace wavetank {

struct Peak {
    double place = 0;
    double height = 0;
};

/// The maxima of an evenly sampled curve, in order, each placed between the samples by a parabola. One counts if the
/// curve falls by `prominence` times its greatest value on both sides before it rises higher.
std::vector<Peak> find_peaks(std::span<const double> x, std::span<const double> y, double prominence);

/// Whether the curve falls to four fifths of a peak on both sides before it rises higher, which is Rayleigh's test for
/// telling two lines apart. A ripple on the flank of another peak fails it.
bool stands_clear(std::span<const double> x, std::span<const double> y, const Peak& peak);

std::optional<Peak> highest_of(std::span<const Peak> peaks);

/// A predicted place, and the measured peak that is paired with it.
struct Match {
    double predicted = 0;
    std::optional<Peak> measured;
};

/// Pairs a prediction and a peak if each is the other's nearest. Predictions that are not finite are left out.
std::vector<Match> match_peaks(std::span<const double> predicted, std::span<const Peak> peaks);

}  // namespace wavetank
