#include "export/checks.hpp"

#include <algorithm>

#include "scene/wave_kind.hpp"

namespace wavetank {

std::optional<double> quicker_poster_time(const Scene& scene) {
    // About a quarter of an hour on a processor. A step of a tiny grid costs as much as one of 10,000 cells.
    constexpr double most_cell_steps = 1e12;
    constexpr double most_crossings = 1000;
    const Tank& tank = scene.tank;
    const double time = scene.view.poster_time;
    const double crossing = WaveKind(tank).crossing_time();
    const double steps = time / WaveKind(tank).time_step();
    const bool endless = steps * std::max(1.0 * tank.resolution * tank.rows(), 1e4) > most_cell_steps;
    return time == View{}.poster_time && time > most_crossings * crossing && endless ? std::optional(crossing)
                                                                                     : std::nullopt;
}

}  // namespace wavetank
