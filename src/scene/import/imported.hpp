#pragma once

#include <string>
#include <vector>

#include "scene/scene.hpp"

namespace wavetank {

/// A scene that was made from something else, and what was lost or guessed on the way.
struct Imported {
    Scene scene;
    std::vector<std::string> warnings;
};

}  // namespace wavetank
