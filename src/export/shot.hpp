#pragma once

#include <filesystem>
#include <optional>

#include "render/pixels.hpp"

namespace wavetank {

/// A picture or a video to render: the options of `render`, which the export dialog sets too.
struct Shot {
    static constexpr PixelSize usual_size{1280, 720};
    static constexpr double usual_duration = 10;
    static constexpr int fastest_gif = 50;  ///< frames a second that browsers keep up with

    std::filesystem::path output;
    std::optional<PixelSize> size;   ///< if unset, the default, or the grid's for height maps
    std::optional<double> time;      ///< if unset, the poster time for a picture, and 0 for a video
    std::optional<double> duration;  ///< if unset, the rest of a take, or the default
    double fps = 60;
    int supersampling = 2;
    bool overlays = false;
    bool transparent = false;
    bool loop = false;
    bool heights = false;
    std::optional<double> height_range;  ///< if unset, one that holds the highest wave
};

}  // namespace wavetank
