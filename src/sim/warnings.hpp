#pragma once

#include <string>
#include <vector>

#include "scene/scene.hpp"
#include "sim/grid/problem.hpp"

namespace wavetank {

/// All that is doubtful about a scene before it runs, such as a coarse grid or a source in a wall.
std::vector<std::string> scene_warnings(const Scene& scene, const Problem& problem);

}  // namespace wavetank
