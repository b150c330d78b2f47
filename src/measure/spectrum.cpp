#include "measure/spectrum.hpp"

#include <algorithm>
#include <bit>
#include <cmath>
#include <complex>
#include <kissfft.hh>

#include "base/vec2.hpp"

namespace wavetank {
namespace {

constexpr std::size_t fewest_samples = 16;
/// A Hann window's first side lobe is 2.7 % of its peak.
constexpr double least_peak = 0.035;

/// As many samples, evenly spaced, each from the cubic through its four neighbours.
std::vector<double> evenly_spaced(std::span<const double> times, std::span<const float> values) {
    const std::size_t count = times.size();
    const double step = (times.back() - times.front()) / static_cast<double>(count - 1);
    const auto value = [&](std::size_t n) { return std::isfinite(values[n]) ? values[n] : 0.0; };
    std::vector<double> even(count);
    for (std::size_t n = 0, first = 0; n < count; ++n) {
        const double time = times.front() + step * static_cast<double>(n);
        if (std::abs(time - times[n]) < 1e-6 * step) {
            even[n] = value(n);
            continue;
        }
        while (first + 4 < count && times[first + 2] < time) ++first;
        for (std::size_t a = first; a < first + 4; ++a) {
            double weight = 1;
            for (std::size_t b = first; b < first + 4; ++b)
                weight *= a == b ? 1 : (time - times[b]) / (times[a] - times[b]);
            even[n] += weight * value(a);
        }
    }
    return even;
}

}  // namespace

Spectrum spectrum_of(std::span<const double> times, std::span<const float> values) {
    if (times.size() < fewest_samples || times.back() <= times.front()) return {};
    std::vector<double> samples = evenly_spaced(times, values);
    const auto intervals = static_cast<double>(samples.size() - 1);
    const auto window = [&](std::size_t n) { return (1 - std::cos(2 * pi * static_cast<double>(n) / intervals)) / 2; };
    const double weight = intervals / 2;
    double mean = 0;
    for (std::size_t n = 0; n < samples.size(); ++n) mean += window(n) * samples[n] / weight;
    for (std::size_t n = 0; n < samples.size(); ++n) samples[n] = window(n) * (samples[n] - mean);

    // Padding makes the peaks round enough for a parabola. Long traces have sharp enough peaks with less.
    const std::size_t size = std::bit_ceil(samples.size() * (samples.size() > 8192 ? 2 : 4));
    samples.resize(size);
    std::vector<std::complex<double>> bins(size / 2);
    kissfft<double>(size / 2, false).transform_real(samples.data(), bins.data());
    bins[0].imag(0);  // the highest frequency is packed there

    const double duration = times.back() - times.front();
    Spectrum spectrum;
    for (std::size_t n = 0; n < bins.size(); ++n) {
        spectrum.frequencies.push_back(static_cast<double>(n) / static_cast<double>(size) * intervals / duration);
        spectrum.amplitudes.push_back(2 * std::abs(bins[n]) / weight);
    }
    spectrum.peaks = find_peaks(spectrum.frequencies, spectrum.amplitudes, least_peak);
    std::erase_if(spectrum.peaks, [&](const Peak& peak) { return peak.place * duration < 2; });
    return spectrum;
}

}  // namespace wavetank
