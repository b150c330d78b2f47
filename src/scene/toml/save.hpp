#pragma once

#include <filesystem>

#include "scene/files.hpp"

namespace wavetank {

/// The scene with every file named in full, so that it means the same in any folder.
Scene with_absolute_files(Scene scene);

/// Writes a scene file, whole or not at all. Files that the scene names from outside that file's folder are copied
/// into it, and embedded pictures become files there, so that the folder can be moved. Returns the scene as it will
/// read back.
Scene save_scene(Scene scene, const std::filesystem::path& path);

}  // namespace wavetank
