#include "sim/solver.hpp"

#include <algorithm>
#include <cmath>

#include "sim/mean_store.hpp"

namespace wavetank {
namespace {

/// Below this, fourth powers begin to underflow in float32.
constexpr double least_plain_size = 0x1p-20;
/// Brings the least float32 up to 1e-8.
constexpr double least_size = 0x1p-100;

Totals checked(Totals totals) {
    // A maximum passes over NaN, and a sum does not.
    if (!std::isfinite(totals.energy + totals.peak + totals.sum)) totals.energy = totals.peak = infinity;
    return totals;
}

/// A power of two, which changes no rounding.
float gain_for(const Totals& plain, float level) {
    const double size = std::max({plain.peak, std::sqrt(std::abs(plain.energy)), std::abs(double{level}), least_size});
    return size >= least_plain_size ? 1 : std::ldexp(1.0F, -std::ilogb(size));
}

Totals without_gain(const Totals& loud, double gain) {
    const double square = gain * gain;
    return {loud.energy / square, loud.peak / gain,      loud.cells,
            loud.sum / gain,      loud.squares / square, loud.fourths / (square * square)};
}

}  // namespace

Totals Solver::totals(float level) {
    const Totals plain = checked(amplified_totals(level, 1));
    const float gain = gain_for(plain, level);
    if (gain == 1) return plain;
    const Totals loud = amplified_totals(level * gain, gain);
    if (!std::isfinite(loud.energy)) return plain;  // a wave that is not faint is about to come out of a layer
    return without_gain(loud, gain);
}

Later<std::optional<Totals>> Solver::totals_later(float level, const Totals& like) {
    const float gain = gain_for(like, level);
    return amplified_totals_later(level * gain, gain).then([gain](const Totals& loud) -> std::optional<Totals> {
        if (gain == 1) return checked(loud);
        if (!std::isfinite(loud.energy + loud.fourths)) return std::nullopt;
        return without_gain(loud, gain);
    });
}

Later<Totals> Solver::amplified_totals_later(float level, float gain) {
    return Later(amplified_totals(level, gain));
}

Milestone Solver::milestone() {
    return [] { return true; };
}

// Neighbours in the list are read as one patch, but a small one, because a slanted line spans the tank.
Later<std::vector<float>> Solver::gather(std::span<const Place> cells) {
    constexpr std::size_t largest_patch = 1U << 12U;
    const auto widened = [](Rect rect, Place cell) {
        return rect.joined({cell[0], cell[1], cell[0] + 1, cell[1] + 1});
    };
    std::vector<float> values;
    values.reserve(cells.size());
    while (values.size() < cells.size()) {
        Rect rect;
        std::size_t end = values.size();
        while (end < cells.size() && widened(rect, cells[end]).area() <= largest_patch)
            rect = widened(rect, cells[end++]);
        const Patch patch = read(Plane::current, rect);
        for (const auto [i, j] : cells.subspan(values.size(), end - values.size())) values.push_back(patch.at(i, j));
    }
    return Later(std::move(values));
}

std::unique_ptr<MeanStore> Solver::make_mean_store(Rect /*rect*/) {
    return nullptr;
}

}  // namespace wavetank
