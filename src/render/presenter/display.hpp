#pragma once

#include <span>

#include "color/colormap.hpp"
#include "measure/running_means.hpp"

// The displays other than the displacement. Their range is an amplitude in metres, as view.range is.
namespace wavetank {

inline constexpr double decibel_span = 40;

ColorScale scale_of(Display display);

/// The values at the ends of the colour map, in the display's own unit: m, m², dB re 1 m², or degrees.
struct DisplayEnds {
    double low;
    double high;
};
DisplayEnds ends_of(Display display, double range);

/// Fills a picture of the means, `width` texels wide, with the values above `floor`. The phase takes two a texel.
void sample_means(const RunningMeans& means, Display display, double floor, int width, std::span<float> texels);

}  // namespace wavetank
