#pragma once

#include "scene/scene.hpp"

namespace wavetank {

/// An empty tank that lets waves out, with the size, pace and look that suit that kind of wave.
Scene blank_scene(WaveType wave = WaveType::membrane);

}  // namespace wavetank
