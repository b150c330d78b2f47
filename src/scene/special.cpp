#include "scene/special.hpp"

#include <algorithm>
#include <cmath>
#include <complex>

namespace wavetank {
namespace {

bool is_whole(double value, double low, double high) {
    return value >= low && value <= high && value == std::round(value);
}

/// The incoming wave at a place on the barrier, beside that at its middle.
struct Arrival {
    double lag;
    double amplitude;
    double sine;
};

Arrival arrival_at(const Slits& slits, double place) {
    const double share = place / slits.distance;
    const double stretch = std::sqrt(1 + share * (2 * slits.incidence + share));
    // It spreads as a ring does, and comes more obliquely by the same factor.
    return {place * (2 * slits.incidence + share) / (1 + stretch), std::pow(stretch, -0.5 - slits.obliquity),
            (slits.incidence + share) / stretch};
}

}  // namespace

double sinc(double x) {
    return x == 0 ? 1 : std::sin(x) / x;
}

double bessel(double order, double x) {
    constexpr double highest_order = 1000;
    return is_whole(order, -highest_order, highest_order) ? ::jn(static_cast<int>(order), x) : NAN;
}

double bessel_zero(double order, double number) {
    constexpr double highest = 200;
    if (!is_whole(order, 0, highest) || !is_whole(number, 1, highest)) return NAN;
    // Jₙ is positive up to its first zero, which lies beyond n, and zeros are more than 3 apart.
    double stride = 3;
    double low = order;
    const auto crosses = [&] { return (bessel(order, low) > 0) != (bessel(order, low + stride) > 0); };
    for (int passed = 0; !crosses() || ++passed < number;) low += stride;
    for (int halving = 0; halving < 52; ++halving) {
        stride /= 2;
        if (!crosses()) low += stride;
    }
    return low;
}

double intensity_behind(const Slits& slits, double across, double ahead) {
    constexpr double most_slits = 10'000;
    constexpr double most_pieces = 400;
    const bool possible = is_whole(slits.count, 1, most_slits) && slits.wavelength > 0 && slits.width > 0;
    if (!possible) return NAN;
    // Slits that overlap are one wide opening.
    const bool merged = slits.spacing < slits.width;
    const int count = merged ? 1 : static_cast<int>(slits.count);
    const double width = merged ? slits.width + (slits.count - 1) * slits.spacing : slits.width;
    if (!std::isfinite(width)) return NAN;
    // The far-field pattern of a piece holds wherever the piece is under half a wavelength wide.
    const double wanted = std::min(std::ceil(2 * width / slits.wavelength), most_pieces / count);
    const int pieces = wanted > 1 ? static_cast<int>(wanted) : 1;
    const double piece = width / pieces;
    const double k = 2 * pi / slits.wavelength;
    std::complex<double> sum;
    for (int slit = 0; slit < count; ++slit) {
        for (int n = 0; n < pieces; ++n) {
            const double place = (slit - (count - 1) / 2.0) * slits.spacing + (n - (pieces - 1) / 2.0) * piece;
            const double path = std::hypot(across - place, ahead);
            const Arrival in = arrival_at(slits, place);
            const double pattern = sinc(k * piece / 2 * ((across - place) / path - in.sine));
            const double weight = pattern * std::pow(std::abs(ahead) / path, slits.obliquity) / std::sqrt(path);
            sum += in.amplitude * weight * std::polar(1.0, k * (path + in.lag));
        }
    }
    return std::norm(sum) * piece * piece / slits.wavelength;
}

double intensity_from(const SourceRow& row, double across, double ahead) {
    constexpr double most_points = 10'000;
    if (!is_whole(row.count, 1, most_points) || !(row.wavelength > 0)) return NAN;
    std::complex<double> sum;
    for (int n = 0; n < static_cast<int>(row.count); ++n) {
        const double place = (n - (row.count - 1) / 2) * row.spacing;
        const double kr = 2 * pi * std::hypot(across - place, ahead) / row.wavelength;
        if (kr == 0) return NAN;
        sum += std::complex<double>(::j0(kr), -::y0(kr)) * std::polar(1.0, radians(n * row.phase_step));
    }
    return std::norm(sum) / 2;
}

}  // namespace wavetank
