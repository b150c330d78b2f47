#include "sim/grid/losses.hpp"

#include <algorithm>

namespace wavetank {
namespace {

/// Past this, float32 could not tell the loss from 2, where the step stops damping.
constexpr double greatest_g = 1e3;

}  // namespace

float Losses::loss_of(const Damping& cell) const {
    const double g = std::min((damping_ + (cell.rate + cell.attenuation * speed_)) * dt_ + cell.g, greatest_g);
    return static_cast<float>(2 * g / (1 + g));
}

void Losses::keep(Tile& tile, const std::vector<Damping>& damping) {
    if (std::ranges::count(damping, damping.front()) < std::ssize(damping)) {
        tile.damping = recent_damping_(damping);
    } else if (damping.front() != Damping{}) {
        tile.damping = recent_damping_(std::vector(1, damping.front()));
    }
}

void Losses::apply(Tile& tile, Rect rect) {
    if (tile.solid()) return;
    const bool varies = tile.damping && tile.damping->size() > 1;
    const float common = loss_of(tile.damping ? tile.damping->front() : Damping{});
    if (!tile.medium && !varies) {
        tile.loss = common;
        return;
    }
    Medium medium{};
    bool same = true;
    for (MediumRow& lanes : medium) lanes.loss.fill(1);  // cells beyond the grid's end stay as they are
    for_each_cell({0, 0, rect.width(), rect.height()}, [&](int i, int j) {
        const float stiffness = tile.medium ? (*tile.medium)[j].stiffness[i] : tile.stiffness;
        const float loss = varies ? loss_of((*tile.damping)[j * rect.width() + i]) : common;
        medium[j].stiffness[i] = stiffness;
        medium[j].loss[i] = stiffness == 0 ? 0 : loss;
        same = same && stiffness == medium[0].stiffness[0] && medium[j].loss[i] == medium[0].loss[0];
    });
    if (same && (!tile.links || medium[0].stiffness[0] == 0)) {
        tile.stiffness = medium[0].stiffness[0];
        tile.loss = medium[0].loss[0];
        tile.medium = nullptr;
        tile.links = nullptr;
        tile.shore = nullptr;
        tile.densities = nullptr;
        tile.openings = nullptr;
    } else {
        tile.stiffness = tile.loss = 0;
        tile.medium = recent_media_(medium);
    }
}

void update_losses(Problem& problem, const Tank& tank, const Tank& before) {
    const bool all = tank.damping != 0 || before.damping != 0;
    const auto timed = [](const Damping& cell) { return cell.rate != 0 || cell.attenuation != 0; };
    Losses losses(tank, problem.dt);
    auto next = problem.tiles.begin();
    for_each_cell({0, 0, problem.grid.x.tiles(), problem.grid.y.tiles()}, [&](int column, int row) {
        Tile& tile = *next++;
        if (all || (tile.damping && std::ranges::any_of(*tile.damping, timed))) {
            losses.apply(tile, problem.grid.tile(column, row));
        }
    });
}

}  // namespace wavetank
