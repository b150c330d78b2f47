#pragma once

#include <filesystem>
#include <string_view>

#include "io/image.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// The text by which a PNG carries its scene, with the scene's files named in full.
PngText scene_chunk(const Scene& scene);

/// An unused name in `folder`, which is created if need be.
std::filesystem::path new_capture(const std::filesystem::path& folder, std::string_view extension);

/// Saves a PNG that carries `scene` under a new name in `folder`, and returns that name.
std::filesystem::path save_screenshot(const std::filesystem::path& folder, const Image& image, const Scene& scene);

}  // namespace wavetank
