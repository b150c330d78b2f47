#pragma once

#include <span>

#include "response/steady_wave.hpp"

// Repeating a measurement on a finer grid. The error falls as the square of the cell, so the change is about three
// quarters of the error that the coarser grid has.
namespace wavetank {

/// The same tank with cells of half the size. Throws an InputError if that grid is too large.
Scene refined(Scene scene);

/// The greatest difference between values in the same place. NaNs are passed over.
double greatest_change(std::span<const double> coarse, std::span<const double> fine);

/// The same over the greatest of the fine values, or 0 if nothing changes.
double scaled_change(std::span<const double> coarse, std::span<const double> fine);

/// The root mean square of the change in a value for each of the tank's cells, over that of the values. Cells beside
/// walls are passed over.
double field_change(const Problem& coarse, std::span<const float> before, const Problem& fine,
                    std::span<const float> after);
double field_change(const SteadyWave& coarse, const SteadyWave& fine);

}  // namespace wavetank
