#include "measure/peaks.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>

namespace wavetank {
namespace {

bool falls_away(std::span<const double> y, std::ptrdiff_t top, std::ptrdiff_t direction, double drop) {
    for (std::ptrdiff_t n = top + direction; n >= 0 && n < std::ssize(y); n += direction) {
        // Of two equal maxima, the first counts.
        if (y[n] > y[top] || (y[n] == y[top] && direction < 0)) return false;
        if (y[n] <= y[top] - drop) return true;
    }
    return false;
}

}  // namespace

std::vector<Peak> find_peaks(std::span<const double> x, std::span<const double> y, double prominence) {
    double greatest = 0;
    for (const double value : y) {
        if (std::isfinite(value)) greatest = std::max(greatest, value);
    }
    const double drop = prominence * greatest;
    std::vector<Peak> peaks;
    for (std::ptrdiff_t n = 1; drop > 0 && n + 1 < std::ssize(y); ++n) {
        const double bend = y[n - 1] - 2 * y[n] + y[n + 1];
        if (!std::isfinite(bend) || y[n] < drop || !falls_away(y, n, -1, drop) || !falls_away(y, n, 1, drop)) continue;
        const double shift = (y[n - 1] - y[n + 1]) / (2 * bend);
        peaks.push_back({x[n] + shift * (x[n + 1] - x[n]), y[n] - bend * shift * shift / 2});
    }
    return peaks;
}

bool stands_clear(std::span<const double> x, std::span<const double> y, const Peak& peak) {
    std::ptrdiff_t top = std::ranges::lower_bound(x, peak.place) - x.begin();
    if (top == 0 || top == std::ssize(x)) return false;
    if (y[top - 1] >= y[top]) --top;
    const double drop = y[top] / 5;
    return falls_away(y, top, -1, drop) && falls_away(y, top, 1, drop);
}

std::optional<Peak> highest_of(std::span<const Peak> peaks) {
    if (peaks.empty()) return std::nullopt;
    return std::ranges::max(peaks, {}, &Peak::height);
}

std::vector<Match> match_peaks(std::span<const double> predicted, std::span<const Peak> peaks) {
    std::vector<Match> matches;
    for (const double place : predicted) {
        if (!std::isfinite(place)) continue;
        matches.push_back({.predicted = place});
        if (peaks.empty()) continue;
        const Peak nearest =
            std::ranges::min(peaks, {}, [&](const Peak& peak) { return std::abs(peak.place - place); });
        const auto nearer = [&](double other) {
            return std::abs(other - nearest.place) < std::abs(place - nearest.place);
        };
        if (std::ranges::none_of(predicted, nearer)) matches.back().measured = nearest;
    }
    return matches;
}

}  // namespace wavetank
