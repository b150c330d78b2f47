#pragma once

#include "io/image.hpp"
#include "sim/simulation.hpp"

namespace wavetank {

/// The tank from above, in the scene's colour map, drawn without OpenGL.
Image overview_of(Simulation& simulation);

}  // namespace wavetank
