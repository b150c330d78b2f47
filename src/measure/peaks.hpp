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

std::optional<Peak> highest_of(std::span<const Peak> peaks);

/// A predicted place, and the measured peak that is paired with it.
struct Match {
    double predicted = 0;
    std::optional<Peak> measured;
};

/// Pairs a prediction and a peak if each is the other's nearest. Predictions that are not finite are left out.
std::vector<Match> match_peaks(std::span<const double> predicted, std::span<const Peak> peaks);

}  // namespace wavetank
