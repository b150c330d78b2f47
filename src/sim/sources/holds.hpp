#pragma once

#include <span>

#include "sim/waves/carry.hpp"

// How an imposed source takes hold of water that is already moving.
namespace wavetank {

/// What a source wants one of its cells to hold.
struct HeldCell {
    Place place;
    float u = 0;
    float p = 0;
    float amplitude = 0;
};

/// Sets the cells that an edit has left off their signal. The work leaves out what that would do to still water.
Work snap_held_cells(Solver& solver, const Problem& problem, std::span<const HeldCell> cells);

/// A held cell whose own motion ease_holds() is still removing.
struct Slip {
    std::uint32_t cell = 0;
    float last_change = 0;  ///< what the burst added to it in the step before
};

/// Stopping a cell dead can add energy, which bursts in time with a wave would do over and over. The work of a step is
/// mass·(u⁺ − free)·(u⁺ − p)/2, where free is what the cell would do alone. So this changes the holds of the next step
/// to keep u⁺ between those two, and drops the slips that need no such change. Both lists are in order of cell.
void ease_holds(Solver& solver, const Problem& problem, std::span<Hold> holds, std::vector<Slip>& slips);

}  // namespace wavetank
