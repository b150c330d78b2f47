#pragma once

#include <string_view>

#include "scene/scene.hpp"

namespace wavetank {

/// Drops the changes that a take recorded of the setting in KEY=VALUE, so that the value holds throughout. Changes
/// that were written by hand have no order, and stay.
void overrule_take(Scene& scene, std::string_view assignment);

}  // namespace wavetank
