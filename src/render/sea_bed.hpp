#pragma once

#include <vector>

#include "render/pixels.hpp"

namespace wavetank {

/// The bottom of a tank of water, sampled at the centres of a grid that spans the tank, bottom row first.
class SeaBed {
public:
    /// `depths` are in metres, and 0 or less on land. `contour_interval` is 0 for no contours.
    SeaBed(PixelSize size, const std::vector<float>& depths, double contour_interval);

    [[nodiscard]] PixelSize size() const { return size_; }
    [[nodiscard]] double deepest() const { return deepest_; }
    [[nodiscard]] double contour_interval() const { return contour_interval_; }
    [[nodiscard]] bool has_land() const { return has_land_; }
    /// Whether there is nothing to it but one depth.
    [[nodiscard]] bool is_level() const { return texels_.empty(); }

    /// Two numbers a sample: the depth over the greatest, and the distance to the shore in longer sides of the tank,
    /// which is positive on land. None for a level bed.
    [[nodiscard]] const std::vector<float>& texels() const { return texels_; }

private:
    PixelSize size_;
    double deepest_ = 0;
    double contour_interval_;
    bool has_land_ = false;
    std::vector<float> texels_;
};

}  // namespace wavetank
