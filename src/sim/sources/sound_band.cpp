#include "sim/sources/sound_band.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "base/vec2.hpp"

namespace wavetank {
namespace {

double mean_of_stretch(std::span<const float> values) {
    return std::accumulate(values.begin(), values.end(), 0.0) / static_cast<double>(values.size());
}

double energy_of_stretch(std::span<const float> values) {
    const double mean = mean_of_stretch(values);
    return std::accumulate(values.begin(), values.end(), 0.0,
                           [&](double sum, float value) { return sum + (value - mean) * (value - mean); });
}

/// What passes a Butterworth filter of order 8. State-variable sections stay accurate at the lowest frequencies.
double energy_below(std::span<const float> values, double frequency) {
    struct Section {
        double gain;
        double band = 0;
        double low = 0;
    };
    const double g = std::tan(pi * frequency);
    const auto section = [&](int n) { return Section{1 / (1 + g * (g + 2 * std::sin(pi * (2 * n + 1) / 16)))}; };
    std::array sections{section(0), section(1), section(2), section(3)};
    const double mean = mean_of_stretch(values);
    double energy = 0;
    // It goes on after the end, while the filter rings.
    const double ringing = std::min(4 / frequency, static_cast<double>(values.size()));
    for (std::size_t n = 0; n < values.size() + static_cast<std::size_t>(ringing); ++n) {
        // The offset keeps a silence from decaying into denormal numbers, which are slow.
        double value = (n < values.size() ? values[n] - mean : 0) + 1e-100;
        for (Section& part : sections) {
            const double band = part.gain * (part.band + g * (value - part.low));
            value = part.low + g * band;
            part.band = 2 * band - part.band;
            part.low = 2 * value - part.low;
        }
        energy += value * value;
    }
    return energy;
}

}  // namespace

SoundBand band_of(std::span<const float> values) {
    const std::size_t length = std::min<std::size_t>(values.size(), 1U << 18U);
    std::span<const float> loudest;
    double total = 0;
    for (std::size_t start = 0; start < values.size(); start += length) {
        const std::span<const float> stretch = values.subspan(std::min(start, values.size() - length), length);
        const double energy = energy_of_stretch(stretch);
        if (energy > total) loudest = stretch;
        total = std::max(total, energy);
    }
    if (total == 0) return {};
    const auto quantile = [&](double share) {
        double low = 1e-7;
        double high = 0.5;
        for (int halving = 0; halving < 10; ++halving) {
            const double middle = std::sqrt(low * high);
            (energy_below(loudest, middle) < share * total ? low : high) = middle;
        }
        return std::sqrt(low * high);
    };
    return {quantile(0.05), quantile(0.9)};
}

}  // namespace wavetank
