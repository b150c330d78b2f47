#include "sim/waves/allowance.hpp"

#include <cmath>

namespace wavetank {

void Allowance::spend(Solver& solver, Work work) {
    if (work.gain <= 0) {
        credit_ -= work.gain;
        return;
    }
    const double energy = solver.totals(0).energy + std::max(work.pml_energy, 0.0);
    if (!std::isfinite(energy) || energy <= 0) return;  // an overflow must stay, to be reported
    const double earlier = std::max(energy - work.gain, 0.0);
    credit_ = std::min(credit_, share_ * earlier) - work.gain;
    if (credit_ >= 0) return;
    solver.scale(static_cast<float>(std::sqrt(std::max(energy + credit_, 0.0) / energy)));
    credit_ = 0;
}

}  // namespace wavetank
