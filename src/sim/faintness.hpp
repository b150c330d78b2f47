#pragma once

#include "sim/simulation.hpp"

// The outputs that float32 cannot hold for a faint wave. One that was strong and has died away is rightly 0.
namespace wavetank {

enum class Output {
    field,
    intensity,
    intensity_picture,
};

/// Throws an InputError if the wave has always been too faint for the output. Call read() or check_bounds() first.
void require_strong_enough(const Simulation& simulation, Output output);

}  // namespace wavetank
