#pragma once

#include <string>
#include <string_view>

#include "scene/scene.hpp"

namespace wavetank {

struct Converted {
    Scene scene;
    std::string losses;  ///< sentences on what could not be carried over, if anything

    void set_aside(std::string_view sentences) {
        if (!losses.empty() && !sentences.empty()) losses += ' ';
        losses += sentences;
    }
};

/// The same experiment with another kind of wave. Sources keep their wavelengths, media refract alike, and the time
/// scale makes the crests of the typical wave cross the screen as fast as they did. Every time in the scene is
/// multiplied by the same factor as the time scale. Only to or from light do lengths change, so that it is visible.
Converted converted(Scene scene, WaveType wave);

}  // namespace wavetank
