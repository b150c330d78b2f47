#pragma once

namespace wavetank {

/// A place in a picture, from its top-left corner. The first pixel's centre is at (0.5, 0.5).
struct Pixel {
    double x = 0;
    double y = 0;

    bool operator==(const Pixel&) const = default;
};

struct PixelSize {
    int width = 0;
    int height = 0;

    bool operator==(const PixelSize&) const = default;
};

}  // namespace wavetank
