#include "modes/search.hpp"

#include <algorithm>
#include <cmath>

namespace wavetank {

double cells_per_wave(const Problem& problem, const WaveKind& kind, double frequency) {
    return kind.wavelength(frequency) / (problem.grid.cell * problem.greatest_index);
}

double frequency_of_wave(const Problem& problem, const WaveKind& kind, double cells) {
    return kind.frequency(cells * problem.grid.cell * problem.greatest_index);
}

double grid_splitting(const Problem& problem, const WaveKind& kind, double frequency) {
    // Waves along the axes and along the diagonals differ in speed by (kh)²/48.
    const double kh = 2 * pi / cells_per_wave(problem, kind, frequency);
    return std::min(2e-4 + kh * kh / 48, 3e-3);
}

double wanted_reach(const ModeSearch& search, std::vector<double> frequencies) {
    if (std::ssize(frequencies) < search.request.count) return infinity;
    const auto distance = [&](double frequency) { return std::abs(frequency - search.request.target); };
    std::ranges::sort(frequencies, {}, distance);
    const double last = frequencies[search.request.count - 1];
    return distance(last) + last * grid_splitting(search.problem, search.kind, last);
}

}  // namespace wavetank
