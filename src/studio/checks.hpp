#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "sim/simulation.hpp"

// What is checked before a long run.
namespace wavetank {

/// Of a grid that is too coarse, a source or probe in a wall, and a tilted wave that does not fit periodic edges.
std::vector<std::string> scene_warnings(const Scene& scene, const Problem& problem);

/// Throws an InputError if reaching `time` would take more steps than any machine gets through.
void require_reachable(const Simulation& simulation, double time);

/// Throws an InputError if the output would replace a file that the scene names, such as its drawing or its sound.
void spare_named_files(Scene scene, const std::filesystem::path& output);

}  // namespace wavetank
