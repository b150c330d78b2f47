#include "modes/shapes.hpp"

#include <algorithm>
#include <cmath>

namespace wavetank {
namespace {

using ComplexShape = std::vector<std::complex<float>>;

std::complex<double> shape_overlap(const ComplexShape& a, const ComplexShape& b) {
    std::complex<double> sum;
    for (std::size_t n = 0; n < a.size(); ++n) sum += std::conj(a[n]) * b[n];
    return sum;
}

void orthonormalize(std::span<Oscillation> waves) {
    for (std::size_t later = 0; later < waves.size(); ++later) {
        ComplexShape& shape = waves[later].shape;
        for (const Oscillation& earlier : waves.first(later)) {
            const std::complex<float> share(shape_overlap(earlier.shape, shape));
            for (std::size_t n = 0; n < shape.size(); ++n) shape[n] -= share * earlier.shape[n];
        }
        const auto size = static_cast<float>(std::sqrt(shape_overlap(shape, shape).real()));
        for (std::complex<float>& value : shape) value /= size;
    }
}

/// Σ w(x)·∂a*/∂x·∂b/∂x. The weight is even about the middle, and tells apart what a quarter turn would not.
std::complex<double> slope_overlap(const ComplexShape& a, const ComplexShape& b, const Region& region) {
    const double middle = (region.bounds.x0 + region.bounds.x1) / 2.0;
    std::complex<double> sum;
    for (std::size_t n = 1; n < a.size(); ++n) {
        const auto [i, j] = region.cells[n];
        if (region.cells[n - 1] != Place{i - 1, j}) continue;
        const double weight = 1 + std::abs(i - middle) / region.bounds.width();
        sum += weight * std::complex<double>(std::conj(a[n] - a[n - 1]) * (b[n] - b[n - 1]));
    }
    return sum;
}

/// One of Jacobi's rotations, after which the slopes of the two do not overlap.
void rotate_apart(ComplexShape& a, ComplexShape& b, const Region& region) {
    const std::complex<double> cross = slope_overlap(a, b, region);
    const double gap = (slope_overlap(a, a, region) - slope_overlap(b, b, region)).real();
    const double angle = std::atan2(2 * std::abs(cross), gap) / 2;
    const auto cosine = static_cast<float>(std::cos(angle));
    const std::complex<float> sine(std::sin(angle) * std::polar(1.0, -std::arg(cross)));
    for (std::size_t n = 0; n < a.size(); ++n) {
        const std::complex<float> first = a[n];
        a[n] = cosine * first + sine * b[n];
        b[n] = cosine * b[n] - std::conj(sine) * first;
    }
}

}  // namespace

void untangle(std::span<Oscillation> partners, const Region& region) {
    if (partners.size() < 2) return;
    orthonormalize(partners);
    for (int sweep = 0; sweep < (partners.size() == 2 ? 1 : 4); ++sweep) {
        for (std::size_t later = 1; later < partners.size(); ++later) {
            for (Oscillation& earlier : partners.first(later))
                rotate_apart(earlier.shape, partners[later].shape, region);
        }
    }
}

void set_shape(Mode& mode, const Oscillation& wave, const Region& region, const Problem& problem) {
    std::complex<double> squares;
    for (const std::complex<double> value : wave.shape) squares += value * value;
    const std::complex<float> turn(std::polar(1.0, -std::arg(squares) / 2));
    mode.shape = Patch(region.bounds);
    float peak = 0;
    for (std::size_t n = 0; n < region.cells.size(); ++n) {
        const auto [i, j] = region.cells[n];
        const float value = mode.shape.at(i, j) = (turn * wave.shape[n]).real();
        if (std::abs(value) <= std::abs(peak) || problem.in_wall(i, j)) continue;
        peak = value;
        mode.antinode = problem.grid.center(i, j);
    }
    for (float& value : mode.shape.values) value /= peak;
}

}  // namespace wavetank
