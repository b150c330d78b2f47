#pragma once

#include "sim/waves/carry.hpp"

namespace wavetank {

/// How much energy changes of the tank may add to the wave. Work done in time with a trapped wave would pump it up
/// exponentially, so the allowance is fed only by what owes nothing to the wave, and by what earlier changes took.
class Allowance {
public:
    /// `share` of the energy that is put into the tank may be added again. The credit is capped at that share of the
    /// wave's energy.
    explicit Allowance(double share) : share_(share) {}

    /// `energy` is what a source or a poke would give to still, open water.
    void earn(double energy) { credit_ += share_ * energy; }
    /// Scales the whole wave back by as much of the work as the credit does not cover.
    void spend(Solver& solver, Work work);

private:
    double share_;
    double credit_ = 0;
};

}  // namespace wavetank
