#pragma once

#include <memory>
#include <vector>

#include "scene/wave_kind.hpp"
#include "sim/grid/problem.hpp"
#include "sim/grid/recent_arrays.hpp"

namespace wavetank {

/// Gives tiles their losses, which are all of a tile that depends on the tank's speed and damping.
class Losses {
public:
    Losses(const Tank& tank, double dt) : damping_(tank.damping), speed_(WaveKind(tank).group_speed()), dt_(dt) {}

    /// Keeps in a new tile what its losses are made from: one for all cells, or one for each.
    void keep(Tile& tile, const std::vector<Damping>& damping);
    /// Sets the losses of the tile that covers `rect`. It has a medium afterwards only if it needs one.
    void apply(Tile& tile, Rect rect);

private:
    [[nodiscard]] float loss_of(const Damping& cell) const;

    double damping_;
    double speed_;
    double dt_;
    RecentArrays<Medium> recent_media_;
    RecentArrays<std::vector<Damping>> recent_damping_;
};

/// Brings the losses up to date after a change of only the speed or the damping. `problem` has its new time step.
void update_losses(Problem& problem, const Tank& tank, const Tank& before);

}  // namespace wavetank
