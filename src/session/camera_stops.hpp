#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "scene/scene.hpp"

// A camera path that is made one view at a time, and kept as ordinary changes.
namespace wavetank {

/// The keys of `[view]` that say where the camera is.
inline constexpr auto camera_keys = std::to_array<std::string_view>({"azimuth", "elevation", "zoom", "pan"});

bool moves_camera(const Scene& scene, const Change& change);

/// When the last of these changes that moves the camera is over, if any does.
std::optional<double> end_of_camera_path(const Scene& scene, const std::vector<Change>& changes);

/// The first stop is where the camera starts. To each later one it glides, easing in and out, in `seconds` of video.
void add_camera_stop(Scene& scene, const View& view, double seconds);

void clear_camera_path(Scene& scene);

}  // namespace wavetank
