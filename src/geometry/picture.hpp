#pragma once

#include <vector>

#include "scene/scene.hpp"

namespace wavetank {

/// The scene's objects as they are painted: each picture gives way to its media and its walls, which outline() and
/// IndexField then treat as any other object. A picture is traced once and remembered, so this is cheap to repeat.
/// Throws an InputError if one cannot be read.
std::vector<Object> traced_objects(const Scene& scene);

/// Traces again those of the scene's pictures whose files have changed. Only opening does, so that the solver and the
/// views of an open scene always agree. Throws an InputError if one cannot be read.
void reread_pictures(const Scene& scene);

}  // namespace wavetank
