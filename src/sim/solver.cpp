#include "sim/solver.hpp"

#include <algorithm>
#include <cmath>

namespace wavetank {
namespace {

/// Below this, fourth powers begin to underflow in float32.
constexpr double least_plain_size = 0x1p-20;
/// Brings the least float32 up to 1e-8.
constexpr double least_size = 0x1p-100;

}  // namespace

Totals Solver::totals(float level) {
    Totals plain = amplified_totals(level, 1);
    // A maximum passes over NaN, and a sum does not.
    if (!std::isfinite(plain.energy + plain.peak + plain.sum)) plain.energy = plain.peak = infinity;
    const double size = std::max({plain.peak, std::sqrt(std::abs(plain.energy)), std::abs(double{level}), least_size});
    if (size >= least_plain_size) return plain;

    // A power of two changes no rounding.
    const float gain = std::ldexp(1.0F, -std::ilogb(size));
    const Totals loud = amplified_totals(level * gain, gain);
    if (!std::isfinite(loud.energy)) return plain;  // a wave that is not faint is about to come out of a layer
    const double square = double{gain} * gain;
    return {loud.energy / square,  plain.peak,
            plain.cells,           loud.sum / gain,
            loud.squares / square, loud.fourths / (square * square)};
}

}  // namespace wavetank
