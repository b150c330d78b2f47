#pragma once

#include <vector>

#include "sim/state.hpp"

// Stamps: text and pictures that are pressed into the surface at an instant, and then left to become waves.
namespace wavetank {

/// The first time after `time` at which one of the scene's stamps is due, or infinity.
double next_stamp(const Scene& scene, double time);

/// The stamps that an edit fires.
std::vector<Source> fired_stamps(const Scene& before, const Scene& after);

/// The stamps that a beat presses in the step from `time`, each as strongly as that beat.
std::vector<Source> struck_stamps(const HostState& host, double time);

/// Adds its shape to the wave, at rest. Closed water sinks all over by the volume that it raises.
void press_stamp(Solver& solver, HostState& host, const Source& stamp, const Folder& folder);

/// Presses those that have come due since the last call.
void press_due_stamps(Solver& solver, HostState& host, double time);

}  // namespace wavetank
