#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace wavetank {

/// The scene's objects as they are painted: each picture gives way to its media and its walls, which outline() and
/// MediumField then treat as any other object. The scene's folder holds the tracings, so this is cheap to repeat.
/// Throws an InputError if one cannot be read.
std::vector<Object> traced_objects(const Scene& scene);

/// A warning, with the mend, if the object is a picture that yields neither walls nor media, or a text that cannot be
/// set as it is written.
std::optional<std::string> picture_warning(const Object& picture, const Folder& folder);

}  // namespace wavetank
