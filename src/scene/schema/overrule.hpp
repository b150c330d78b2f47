#pragma once

#include <string_view>

#include "scene/scene.hpp"

namespace wavetank {

/// Holds the setting in KEY=VALUE at the value that the scene starts with, against the changes that a take recorded.
/// Changes that were written by hand have no order, and still apply.
void overrule_take(Scene& scene, std::string_view assignment);

}  // namespace wavetank
