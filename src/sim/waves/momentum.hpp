#pragma once

#include <vector>

#include "sim/waves/wave.hpp"

namespace wavetank {

/// Keeps an edit from making or destroying momentum. A wall or a lens that moved in time with a wave would otherwise
/// push the same way in every cycle, and raise or sink the water beside it. For a free wall this makes the boundary
/// condition that of the wall's own frame.
class MomentumKeeper {
public:
    /// Takes the wave as it is before the edit.
    MomentumKeeper(const Wave& wave, const Problem& before);

    /// Adds to the solver's wave the momentum that the edit lost. `wake` is as flood_wake() gives it.
    void restore(Solver& solver, const Wave& wave, const Problem& before, const Problem& after,
                 const std::vector<Place>& wake) const;

private:
    Patch momentum_;
};

/// A wall that is put into a PML can shut water that was swinging along it into a channel, where nothing would ever
/// slow it. This sends the net momentum of each such stretch through the filters, in the layers that `rect` reaches.
void stop_coasting(Solver& solver, const Problem& problem, Rect rect);

/// What an edit multiplies a cell's velocity·dt by. A medium that becomes slower or less dense gives its cells more
/// mass, so they would gain energy if they kept their velocity.
inline double velocity_factor(const Cell& was, const Cell& now, double pace) {
    if (was.is_wall() || now.is_wall()) return pace;
    return std::min<double>(pace, now.courant / was.courant * std::sqrt(now.density / was.density));
}

}  // namespace wavetank
