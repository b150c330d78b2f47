#pragma once

#include <vector>

#include "scene/scene.hpp"

namespace wavetank {

/// What a source that is a text or a picture covers, as walls for a Painting. A picture with nothing dark in it gives
/// none, and one that cannot be read an InputError.
std::vector<Object> traced_ink(const Source& source, const Folder& folder);

}  // namespace wavetank
