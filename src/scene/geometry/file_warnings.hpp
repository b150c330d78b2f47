#pragma once

#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace wavetank {

/// About the pictures, texts and maps that a scene names. Opening a scene gives these too.
std::vector<std::string> file_warnings(const Scene& scene);

}  // namespace wavetank
