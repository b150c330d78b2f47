#pragma once

#include "modes/modes.hpp"

// Scenes in which one mode can be watched.
namespace wavetank {

/// Whether two scenes have the same modes.
bool have_same_modes(const Scene& a, const Scene& b);

/// The scene with nothing to disturb it: calm at the start, its sources silent and its objects at home.
Scene stilled(Scene scene);

/// That scene, starting from rest in the shape of one of its modes.
Scene swinging(Scene scene, const Modes& modes, const Mode& mode, double amplitude);

}  // namespace wavetank
