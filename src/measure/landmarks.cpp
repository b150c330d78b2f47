#include "measure/landmarks.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <iterator>

namespace wavetank {

std::vector<double> subsidiary_places(std::span<const Peak> peaks) {
    std::vector<double> places;
    for (std::size_t n = 0; n < peaks.size(); ++n) {
        const auto dwarfed = [&](std::span<const Peak> others, double share) {
            return std::ranges::any_of(others,
                                       [&](const Peak& other) { return peaks[n].height < share * other.height; });
        };
        if (dwarfed(peaks, 0.15) || (dwarfed(peaks.first(n), 0.6) && dwarfed(peaks.subspan(n), 0.6)))
            places.push_back(peaks[n].place);
    }
    return places;
}

std::vector<Peak> find_minima(std::span<const double> x, std::span<const double> y) {
    constexpr double least_dip = 0.002;
    double top = 0;
    for (const double value : y) {
        if (std::isfinite(value)) top = std::max(top, value);
    }
    std::vector<double> flipped;
    std::ranges::transform(y, std::back_inserter(flipped), [&](double value) { return top - value; });
    std::vector<Peak> minima = find_peaks(x, flipped, least_dip);
    for (Peak& minimum : minima) minimum.height = top - minimum.height;
    return minima;
}

std::vector<double> minima_beside(std::span<const Peak> minima, double place) {
    const auto after = std::ranges::upper_bound(minima, place, {}, &Peak::place);
    std::vector<double> places;
    if (after != minima.begin()) places.push_back(std::prev(after)->place);
    if (after != minima.end()) places.push_back(after->place);
    return places;
}

std::optional<double> beat_frequency(std::vector<Peak> peaks) {
    if (peaks.size() < 2) return std::nullopt;
    std::ranges::sort(peaks, std::greater{}, &Peak::height);
    const bool alone =
        peaks[1].height > peaks[0].height / 10 && (peaks.size() == 2 || peaks[2].height < peaks[1].height / 3);
    const double gap = std::abs(peaks[0].place - peaks[1].place);
    return alone && gap < std::min(peaks[0].place, peaks[1].place) / 2 ? std::optional(gap) : std::nullopt;
}

}  // namespace wavetank
