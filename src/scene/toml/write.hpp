#pragma once

#include <string>

#include "scene/scene.hpp"

namespace wavetank {

/// The scene as a TOML file that reads back as an equal one. It leaves out the keys that are at their defaults.
std::string scene_text(const Scene& scene);

/// A value as it is written after the = in a scene file.
std::string value_text(const Value& value);

}  // namespace wavetank
