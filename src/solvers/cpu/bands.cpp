#include "solvers/cpu/bands.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <numeric>

#include "base/stopwatch.hpp"

namespace wavetank {
namespace {

/// Spare bands let the others take over from a thread that is held up, but every seam is read twice.
constexpr int most_bands_per_thread = 4;
constexpr int least_spare_band = 8 * deepest_sweep;

}  // namespace

std::vector<int> Bands::boundaries(int rows, int least) const {
    const auto bands = static_cast<int>(shares_.size());
    std::vector<int> result(bands + 1, rows);
    result[0] = 0;
    double sum = 0;
    for (int band = 1; band < bands; ++band) {
        sum += shares_[band - 1];
        result[band] =
            std::clamp(static_cast<int>(sum * rows), result[band - 1] + least, rows - (bands - band) * least);
    }
    return result;
}

// Walls, layers and media make some rows dearer than others, and cores differ too.
void Bands::rebalance(const std::vector<int>& boundaries, const std::vector<double>& seconds) {
    const double mean = std::reduce(seconds.begin(), seconds.end()) / static_cast<double>(seconds.size());
    for (std::size_t band = 0; band < shares_.size(); ++band) {
        // Halfway, and not far, since a thread may only have been held up.
        const double change = std::sqrt(std::clamp((mean + 1e-9) / (seconds[band] + 1e-9), 0.85, 1 / 0.85));
        shares_[band] = (boundaries[band + 1] - boundaries[band] + 0.5) * change;
    }
    const double sum = std::reduce(shares_.begin(), shares_.end());
    for (double& share : shares_) share /= sum;
}

void Bands::run(Workers& workers, int threads, const Axis& rows, int stages, const std::function<void(Wedge)>& take) {
    const int total = rows.total();
    const int least = 2 * stages;
    const int each = threads == 1 ? 1 : std::clamp(total / (least_spare_band * threads), 1, most_bands_per_thread);
    const int bands = std::max(1, std::min(threads * each, total / least));
    if (bands == 1) {
        const int slope = rows.periodic() ? 1 : 0;
        take({0, total, slope, -slope});
        if (rows.periodic()) take({0, 0, -1, 1});
        return;
    }
    if (std::ssize(shares_) != bands) shares_.assign(bands, 1.0 / bands);
    const std::vector<int> edges = boundaries(total, least);
    std::vector<double> seconds(bands);
    // A seam needs all of the band below, but only the foot of the one above. Whichever is ready last fills it in, so
    // no thread waits.
    std::vector<std::atomic<bool>> half_ready(bands);
    const auto reach_seam = [&](int seam) {
        if (half_ready[seam].exchange(true)) take({edges[seam], edges[seam], -1, 1});
    };
    workers.run(bands, [&](int band) {
        const Stopwatch watch;
        const bool seam_below = band > 0 || rows.periodic();
        const bool seam_above = band + 1 < bands || rows.periodic();
        const int foot = edges[band] + (seam_below ? least : 0);
        if (seam_below) {
            take({edges[band], foot, 1, -1});
            reach_seam(band);
        }
        take({foot, edges[band + 1], seam_below ? -1 : 0, seam_above ? -1 : 0});
        if (seam_above) reach_seam((band + 1) % bands);
        seconds[band] = watch.seconds();
    });
    if (each == 1) rebalance(edges, seconds);
}

}  // namespace wavetank
