#include "measure/rhythm.hpp"

#include <algorithm>
#include <vector>

#include "scene/wave_kind.hpp"

namespace wavetank {
namespace {

double highest_frequency_of(const Source& source) {
    const bool broad =
        source.signal == Signal::ricker || source.signal == Signal::hump || source.signal == Signal::triangle;
    return std::max((broad ? 2 : 1) * source.frequency, source.signal == Signal::chirp ? source.end_frequency : 0);
}

}  // namespace

Rhythm Rhythm::of(const Scene& scene) {
    constexpr double longest_beat = 24;  // periods; slower beats are seen as beats
    Rhythm rhythm;
    std::vector<double> tones;
    bool mixed = false;
    bool unknown = false;
    for (const Source& source : scene.sources) {
        if (source.is_hull()) unknown = true;
        if (source.is_hull() || source.amplitude == 0) continue;
        const bool steady = source.is_steady();
        const bool arbitrary = source.signal == Signal::formula || source.signal == Signal::file;
        if (steady) tones.push_back(source.frequency);
        rhythm.period = std::max(rhythm.period, steady ? 1 / source.frequency : source.repeat);
        rhythm.highest = std::max(rhythm.highest, highest_frequency_of(source));
        rhythm.lasting = rhythm.lasting ||
                         (source.stop == infinity && (steady || source.signal == Signal::formula || source.repeat > 0));
        mixed = mixed || source.signal != Signal::sine || source.is_stamp() || source.follows();
        unknown = unknown || arbitrary || source.is_stamp() || source.signal == Signal::pulse;
    }
    std::ranges::sort(tones);
    tones.erase(std::ranges::unique(tones).begin(), tones.end());
    for (std::size_t n = 1; n < tones.size(); ++n) {
        rhythm.period = std::max(rhythm.period, std::min(1 / (tones[n] - tones[n - 1]), longest_beat / tones[n]));
    }
    rhythm.pure = tones.size() == 1 && !mixed;
    rhythm.periodic = rhythm.period > 0;
    if (!rhythm.periodic)
        rhythm.period = WaveKind(scene).time_to_cross(std::max(scene.tank.size.x, scene.tank.size.y)) / 2;
    if (unknown) rhythm.highest = 0;
    return rhythm;
}

double step_surplus(const Tank& tank, double dt) {
    if (!tank.is_water()) return 1;
    // The shortest wave that the grid carries well, which in water of any depth is no quicker than in the deepest.
    constexpr double cells = 8;
    const double frequency = WaveKind(tank).at_depth(deepest_cells * tank.cell()).frequency(cells * tank.cell());
    return std::clamp(Tank{}.courant / (cells * frequency * dt), 1.0, 64.0);
}

}  // namespace wavetank
