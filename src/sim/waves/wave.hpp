#pragma once

#include <vector>

#include "sim/solver.hpp"

// The host's copy of a part of the wave, in the form that outlasts an edit: displacement and velocity.
namespace wavetank {

/// The energy of Totals, on some cells. In a PML it is only a guide, because the filters hold energy too.
struct Energy {
    double tank = 0;
    double pml = 0;
};

/// That of the cells of `rect`. `u` and `p` cover one cell more.
Energy energy_on(const Problem& problem, const Patch& u, const Patch& p, Rect rect);
Energy energy_in(Solver& solver, const Problem& problem, Rect rect);

/// stiffness·Lu/2 at one cell, with the stretched Lu that the next step will use in a PML. `pml` may be empty
/// elsewhere. In water, whose steps are far shorter than its waves, it is taken as 0.
double half_acceleration(const Problem& problem, const Patch& u, const PmlState& pml, int i, int j);

/// The same on `rect` with the plain Lu, for a wave that starts afresh: how far each cell would move in one step from
/// rest. `u` covers one cell more.
Patch half_acceleration(const Problem& problem, const Patch& u, Rect rect);

/// The filters' state if `rect` reaches a PML, and else nothing.
PmlState pml_state_for(Solver& solver, const Problem& problem, Rect rect);

/// Sends momentum that an edit has given a cell through the PML's filter, as a force would go. Nothing in a PML slows
/// a velocity that has bypassed it, so the cell would coast to many times the wave's height.
void filter_impulse(const Problem& problem, PmlState& pml, int i, int j, double impulse);

/// The part of a PML cell's momentum that its filter is going to take back.
double filtered_momentum(const Problem& problem, const PmlState& pml, int i, int j);

struct Wave {
    Patch u;            ///< covers one cell more than velocity_dt
    Patch velocity_dt;  ///< (u⁺ − p)/2
    PmlState pml;       ///< see pml_state_for()
    Energy energy;      ///< when it was read

    /// Still water.
    explicit Wave(Rect area) : u(area.grown(1)), velocity_dt(area) {}
    Wave(Solver& solver, const Problem& problem, Rect area);

    [[nodiscard]] Rect rect() const { return velocity_dt.rect; }
    /// Puts it into a solver of `problem`, with 0 in the walls. Along a periodic axis it must have both ends or
    /// neither.
    void write(Solver& solver, const Problem& problem);
};

}  // namespace wavetank
