#include "export/seam.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "export/frames.hpp"

namespace wavetank {

void SeamGauge::add(const Image& frame) {
    if (first_) {
        steps_.push_back(frame_distance(latest_, frame));
    } else {
        first_ = frame;
    }
    latest_ = frame;
}

double SeamGauge::ordinary() const {
    std::vector<double> sorted = steps_;
    std::ranges::sort(sorted);
    return (sorted[sorted.size() / 2] + sorted[(sorted.size() - 1) / 2]) / 2;
}

double SeamGauge::seam() const {
    return frame_distance(latest_, *first_);
}

std::string SeamGauge::report(std::optional<double> ghost) const {
    const double step = ordinary();
    std::string text =
        step > 0 ? fmt::format("the seam is {:.2f} times an ordinary step between frames", seam() / step)
                 : fmt::format("most frames are alike, and the seam is {:.2g} % of the way from black to white",
                               100 * seam());
    if (!ghost || *ghost == 0) return text;
    const std::string apart =
        step > 0 ? fmt::format("{:.1f} such steps", *ghost / step) : fmt::format("{:.2g} % of that way", 100 * *ghost);
    return fmt::format("{}, but only by way of a double image: the fade mixes two pictures that are {} apart", text,
                       apart);
}

bool SeamGauge::repeats() const {
    // The seam is the step plus at most this.
    return seam() <= 0.2 * ordinary();
}

std::int64_t SeamGauge::best_start(std::int64_t latest) const {
    const double wanted = ordinary();
    const auto miss = [&](std::int64_t frame) {
        return std::abs((frame == 0 ? steps_.back() : steps_[frame - 1]) - wanted);
    };
    std::int64_t best = 0;
    for (std::int64_t frame = 1; frame <= latest && miss(best) > 0.05 * wanted; ++frame) {
        if (miss(frame) < miss(best)) best = frame;
    }
    return best;
}

}  // namespace wavetank
