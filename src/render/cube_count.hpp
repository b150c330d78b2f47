#pragma once

#include "render/quality.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// How many cubes stand along the tank's longer side. A fitted count follows from the scene's settings, and never from
/// the field, so it holds still as the waves come and go.
int cube_count(const Scene& scene, const Quality& quality);

}  // namespace wavetank
