#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "io/image.hpp"

namespace wavetank {

/// Measures the steps between a loop's frames.
class SeamGauge {
public:
    void add(const Image& frame);

    /// The median step.
    [[nodiscard]] double ordinary() const;
    /// The step from the latest frame to the first.
    [[nodiscard]] double seam() const;

    // These are for a round and one frame more, which should equal the first.
    [[nodiscard]] bool repeats() const;
    /// The first frame, up to `latest`, that is reached by an ordinary step.
    [[nodiscard]] std::int64_t best_start(std::int64_t latest) const;

private:
    std::optional<Image> first_;
    Image latest_;
    std::vector<double> steps_;
};

}  // namespace wavetank
