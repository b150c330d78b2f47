#pragma once

#include <filesystem>
#include <string_view>

#include "scene/import/imported.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// A tank that the picture fills, with waves in it. `bytes` are those of the file at `path`.
/// Throws an InputError if the picture cannot be read.
Imported import_picture(std::string_view bytes, const std::filesystem::path& path, Convention convention);

/// A drawing in the middle of the tank, in its own proportions. Its file is named in full, and its name is the file's
/// stem, which may be taken. Throws an InputError if the picture cannot be read.
Object picture_object(const std::filesystem::path& path, const Tank& tank);

}  // namespace wavetank
