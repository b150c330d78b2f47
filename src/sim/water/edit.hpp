#pragma once

#include "sim/sources/helm.hpp"
#include "sim/waves/carry.hpp"

// Live edits of water. The surface is taken across as a membrane's is, and the levels are then brought into line.
namespace wavetank {

/// As carry_wave().
Work carry_water(Solver& solver, const Problem& before, const std::shared_ptr<const Problem>& after);

/// As regrid_wave(), where either problem or both are of water.
Work regrid_water(Solver& source, const Problem& before, Solver& target, const Problem& after,
                  std::span<const HullPose> hulls);

}  // namespace wavetank
