#include "export/checks.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "scene/wave_kind.hpp"
#include "sim/accuracy.hpp"
#include "sim/music/song.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

std::vector<std::string> scene_warnings(const Scene& scene, const Problem& problem) {
    std::vector<std::string> warnings;
    if (const auto coarse = find_coarse_wave(scene, problem, scene.changes)) warnings.push_back(coarse->message());
    if (const auto message = find_walled_in(scene, problem)) warnings.push_back(*message);
    if (const auto message = find_doubtful_signal(scene)) warnings.push_back(*message);
    if (const auto message = find_lost_sound(scene, problem)) warnings.push_back(*message);
    if (const auto message = find_too_deep(scene, problem)) warnings.push_back(*message);
    if (const auto message = find_imposed_in_water(scene)) warnings.push_back(*message);
    if (const auto message = find_phase_seam(scene, problem)) warnings.push_back(*message);
    if (const auto message = find_missing_music(scene)) warnings.push_back(*message);
    return warnings;
}

void require_reachable(const Simulation& simulation, double time) {
    constexpr double most_steps = 1e12;
    const double dt = simulation.problem().dt;
    if (time / dt <= most_steps) return;
    throw InputError(
        fmt::format("reaching {:g} s takes {:.2g} steps of {:.3g} s, and the limit is {:g}; choose a time "
                    "that suits tank.speed and tank.size",
                    time, time / dt, dt, most_steps));
}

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
