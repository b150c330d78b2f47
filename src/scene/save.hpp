#pragma once

#include <filesystem>
#include <functional>

#include "scene/scene.hpp"

namespace wavetank {

using FileRenamer = std::function<std::filesystem::path(const std::filesystem::path&)>;

/// Replaces the name of each picture, array or sound that the scene names.
void rename_files(Scene& scene, const FileRenamer& rename);

/// The scene with every file named in full, so that it means the same in any folder.
Scene with_absolute_files(Scene scene);

/// Writes a scene file, whole or not at all. Files that the scene names from outside that file's folder are copied
/// into it, and embedded pictures become files there, so that the folder can be moved. Returns the scene as it will
/// read back.
Scene save_scene(Scene scene, const std::filesystem::path& path);

}  // namespace wavetank
