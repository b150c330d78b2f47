#pragma once

#include <optional>
#include <string>

#include "sim/simulation.hpp"

// Hulls as the editor meets them. One that sails is not where its keys say.
namespace wavetank {

/// How high the scene's waves are, for a new source to match. It is 1 on an ordinary membrane.
double usual_height(const Scene& scene);

/// A boat that suits the tank and its waves, heading for the middle.
Source new_boat(Vec2 position, const Scene& scene);

/// The running scene with each hull lying still where it now is, for pointing at and outlining.
Scene as_seen(const Simulation& simulation);

/// The name of the nearest hull that is on the water, or will be as soon as the clock goes on.
std::optional<std::string> nearest_boat(const Simulation& simulation, Vec2 point);

}  // namespace wavetank
