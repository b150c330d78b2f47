#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "io/image.hpp"

namespace wavetank {

/// Measures how visible a loop's seam is. A step is the frame_distance() between one frame and the next.
class SeamGauge {
public:
    void add(const Image& frame);

    /// The median step.
    [[nodiscard]] double ordinary() const;
    /// The step from the latest frame to the first.
    [[nodiscard]] double seam() const;

    /// The seam in words. `ghost` is the distance between the two pictures of a cross-fade, if there is one.
    [[nodiscard]] std::string report(std::optional<double> ghost) const;

    // These two need a whole loop to have been added, and one frame more, which should equal the first.
    [[nodiscard]] bool repeats() const;
    /// The frame to start on, up to `latest`: the first whose step is within 5 % of the median, or else the nearest.
    [[nodiscard]] std::int64_t best_start(std::int64_t latest) const;

private:
    std::optional<Image> first_;
    Image latest_;
    std::vector<double> steps_;
};

}  // namespace wavetank
