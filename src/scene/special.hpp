#pragma once

#include "base/vec2.hpp"

// The functions of wave theory that formulas may use. Each gives NaN where it has no value.
namespace wavetank {

/// sin(x)/x
double sinc(double x);
/// Jₙ(x), for a whole order.
double bessel(double order, double x);
/// The positive zero of Jₙ of that number, from 1.
double bessel_zero(double order, double number);

/// A row of slits, lit from behind.
struct Slits {
    double count = 2;
    double spacing = 1;
    double width = 0;
    double wavelength = 1;
    double obliquity = 0;        ///< each wavelet is weighted by cos θ to this power
    double incidence = 0;        ///< the sine of the angle by which the incoming wave leans towards positive `across`
    double distance = infinity;  ///< from their middle back to a point source; infinite for a plane wave
};

/// The sum of Huygens' wavelets over their true paths, squared: the intensity as a share of that which
/// arrives at the middle of the row.
double intensity_behind(const Slits& slits, double across, double ahead);

/// A row of point sources of amplitude 1.
struct SourceRow {
    double count = 2;
    double spacing = 1;
    double phase_step = 0;  ///< in degrees, by which each leads its neighbour at lower `across`
    double wavelength = 1;
};

/// The mean of u² at a point `across` from the row's middle and `ahead` of its line.
double intensity_from(const SourceRow& row, double across, double ahead);

}  // namespace wavetank
