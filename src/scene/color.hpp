#pragma once

namespace wavetank {

/// sRGB, each part from 0 to 1.
struct Color {
    double red = 0;
    double green = 0;
    double blue = 0;

    bool operator==(const Color&) const = default;
};

}  // namespace wavetank
