#pragma once

#include <string>

#include "scene/scene.hpp"

namespace wavetank {

struct Converted {
    Scene scene;
    std::string losses;  ///< sentences on what could not be carried over, if anything
};

/// The same experiment with another kind of wave. Sources keep their wavelengths, media refract alike, and the time
/// scale makes the crests of the typical wave cross the screen as fast as they did. Every time in the scene is
/// multiplied by the same factor as the time scale.
Converted converted(Scene scene, WaveType wave);

}  // namespace wavetank
