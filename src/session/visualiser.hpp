#pragma once

#include "scene/scene.hpp"

namespace wavetank {

/// The scene with something in it that follows music. If nothing does yet, its sources and its rain do, and a tank
/// that has neither gets sources for the drums and the tune, and a look to suit them.
Scene following_music(Scene scene);

}  // namespace wavetank
