#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/scene.hpp"
#include "sim/grid/problem.hpp"
#include "sim/phase_lag.hpp"

namespace wavetank {

/// All that is doubtful about a scene before it runs, such as a coarse grid or a source in a wall. See phase_lag()
/// for `detuning`.
std::vector<std::string> scene_warnings(const Scene& scene, const Problem& problem, double detuning = usual_detuning);

/// A warning about the first point source or probe that lies inside a wall, or on land.
std::optional<std::string> find_walled_in(const Scene& scene, const Problem& problem);

/// A warning about the first source whose file may not have been read as it was meant.
std::optional<std::string> find_doubtful_signal(const Scene& scene);

/// A warning about the first line source whose phase jumps where it meets itself across periodic edges.
std::optional<std::string> find_phase_seam(const Scene& scene, const Problem& problem);

}  // namespace wavetank
