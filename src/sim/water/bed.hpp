#pragma once

#include "scene/geometry/painting.hpp"
#include "sim/grid/problem.hpp"

// The stages of compiling a tank of water. Rectangles here count tiles.
namespace wavetank {

/// Finds the depths of some tiles. Throws an InputError if a formula or a map is unusable.
void sound_depths(Problem& problem, const Scene& scene, const Painting& painting, Rect tiles);

/// Notes the greatest depth, and returns that which the step must allow for. Throws an InputError if there is no water.
double survey_depths(Problem& problem, const Scene& scene);

/// Sets the time step, and all else that follows from that depth. `known` is used again if it fits.
void design_sea(Problem& problem, const Tank& tank, double deepest, std::shared_ptr<const WaterColumns> known);

/// Walls the land off in tiles that TileBuilder has just made, and works out their levels.
void lay_beds(Problem& problem, const Tank& tank, Rect tiles);

}  // namespace wavetank
