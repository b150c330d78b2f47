#pragma once

#include <string_view>

#include "scene/scene.hpp"
#include "scene/schema/value.hpp"

namespace wavetank {

/// Applies one KEY=VALUE to a parsed scene file, before it is read, so that it can also mend the file.
void override_setting(Value& document, std::string_view assignment);

/// The scene in a parsed scene file. Throws an InputError that gives the line of the first thing wrong.
Scene read_scene(Value document);

}  // namespace wavetank
