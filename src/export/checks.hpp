#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/simulation.hpp"

// What is checked before a long run.
namespace wavetank {

/// Warns of a coarse grid, a source or probe in a wall, and a tilted wave that does not fit periodic edges.
std::vector<std::string> scene_warnings(const Scene& scene, const Problem& problem);

/// Throws an InputError if reaching `time` would take more steps than any machine gets through.
void require_reachable(const Simulation& simulation, double time);

/// The time that waves take to cross the tank, if the default poster time is out of reach, as it is for radio or light.
std::optional<double> quicker_poster_time(const Scene& scene);

}  // namespace wavetank
