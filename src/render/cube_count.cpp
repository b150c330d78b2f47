#include "render/cube_count.hpp"

#include <algorithm>
#include <array>

#include "scene/wave_kind.hpp"

namespace wavetank {
namespace {

constexpr double cubes_per_wave = 5;
/// Few and far apart, so that a small change of a setting seldom changes the count.
constexpr std::array fitted_counts{64, 96, 128, 192, 256};
constexpr double drop_wave_radii = 3;
/// A grid is chosen to suit its waves, so it stands for those that no setting gives the length of.
constexpr double usual_wave_cells = 16;

/// In metres, in the tank's own medium.
double shortest_known_wave(const Scene& scene) {
    double shortest = scene.rain.rate > 0 ? drop_wave_radii * scene.rain.radius : infinity;
    double frequency = 0;
    for (const Source& source : scene.sources) {
        if (!source.has_frequency()) continue;
        if (source.wavelength > 0) shortest = std::min(shortest, source.wavelength);
        if (source.wavelength == 0) frequency = std::max(frequency, source.frequency);
        if (source.signal == Signal::chirp) frequency = std::max(frequency, source.end_frequency);
    }
    if (frequency > 0) shortest = std::min(shortest, WaveKind(scene.tank).wavelength(frequency));
    return shortest < infinity ? shortest : usual_wave_cells * scene.tank.cell();
}

int fitted_count(const Scene& scene) {
    const Vec2 size = scene.tank.true_size();
    const double wanted = cubes_per_wave * std::max(size.x, size.y) / shortest_known_wave(scene);
    for (const int count : fitted_counts) {
        if (count >= wanted) return count;
    }
    return fitted_counts.back();
}

}  // namespace

int cube_count(const Scene& scene, const Quality& quality) {
    const int cells = std::max(scene.tank.resolution, scene.tank.rows());
    if (scene.view.cubes > 0) return std::min({scene.view.cubes, quality.max_cubes, cells});
    return std::min({fitted_count(scene), quality.max_fitted_cubes, cells});
}

}  // namespace wavetank
