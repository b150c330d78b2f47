#pragma once

#include "sim/sources/helm.hpp"
#include "sim/water/forces.hpp"

// Levels that are out of balance with the surface ring with sound, which real water is too stiff to show.
namespace wavetank {

/// Changes the pressures under the surface until the forces on them are those of `wanted`, whose surface is ignored.
/// `pressures` covers one cell more, which stays as it is unless it lies beyond the grid.
void balance(const Problem& problem, Levels& pressures, Levels wanted);

/// Gives the surface in a solver, whose u − p stands for its velocity, the levels that go with it.
void start_levels(Solver& solver, const Problem& problem, std::span<const HullPose> hulls);

/// Adds a surface at rest, with the levels of a wave of that wavenumber, in cells. `surface` covers two cells more than
/// those that it is added to. Returns its energy.
double add_surface(Solver& solver, const Problem& problem, const Patch& surface, double wavenumber);

/// The same for a surface of many wavelengths, whose levels are solved for. It covers the grid and two cells more.
double add_balanced_surface(Solver& solver, const Problem& problem, const Patch& surface);

}  // namespace wavetank
