#pragma once

#include <optional>

#include "sim/simulation.hpp"

// What is checked before a long run.
namespace wavetank {

/// Throws an InputError if reaching `time` would take more steps than any machine gets through.
void require_reachable(const Simulation& simulation, double time);

/// The time that waves take to cross the tank, if the default poster time is out of reach, as it is for radio or light.
std::optional<double> quicker_poster_time(const Scene& scene);

}  // namespace wavetank
