#pragma once

#include <optional>
#include <span>
#include <vector>

#include "measure/peaks.hpp"

// The features of a pattern that a textbook gives a formula for.
namespace wavetank {

/// The places of those peaks that are far lower than the highest, or than one on each side, as between a grating's
/// orders.
std::vector<double> subsidiary_places(std::span<const Peak> peaks);

/// The minima of an evenly sampled curve, in order, down to those beside the faint bands of a single slit.
std::vector<Peak> find_minima(std::span<const double> x, std::span<const double> y);

/// The minima next to `place`, one on either side if there is one.
std::vector<double> minima_beside(std::span<const Peak> minima, double place);

/// The difference between a spectrum's two highest peaks, if they stand alone and are close enough to beat.
std::optional<double> beat_frequency(std::vector<Peak> peaks);

}  // namespace wavetank
