#pragma once

#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "scene/scene.hpp"

// The pictures, arrays and sounds that a scene names, at its start or in its changes.
namespace wavetank {

using FileRenamer = std::function<std::filesystem::path(const std::filesystem::path&)>;

void rename_files(Scene& scene, const FileRenamer& rename);

/// Warnings about the maps that the scene starts with. Throws an InputError if one cannot be read.
std::vector<std::string> map_warnings(const Scene& scene);

/// Lets the scene's folder go of the files that an edit has put out of use.
void forget_unused_files(Scene& scene);

/// Throws an InputError if `output`, or a frame that it numbers, is by any name a file that the scene reads, or the
/// file `origin` that it came from.
void spare_inputs(Scene scene, const std::filesystem::path& output, const std::filesystem::path& origin = {});

}  // namespace wavetank
