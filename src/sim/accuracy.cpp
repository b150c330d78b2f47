#include "sim/accuracy.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "scene/setting.hpp"
#include "scene/spelling.hpp"

namespace wavetank {
namespace {

/// The phase speed errs by 1 % here.
constexpr double least_cells = 10;

double travel_speed(const Source& source) {
    switch (source.motion) {
        case Motion::straight: return length(source.velocity);
        case Motion::shuttle: return 2 * length(source.travel) / source.period;
        case Motion::orbit: break;
    }
    const Vec2 start = source.shape == SourceShape::point ? source.position : source.from;
    return 2 * pi * length(start - source.center) / source.period;
}

void find_worst(const Scene& scene, double greatest_index, std::optional<CoarseWave>& worst) {
    for (const Source& source : scene.sources) {
        if (source.signal == Signal::formula || source.amplitude == 0) continue;
        const double frequency = std::max(source.frequency, source.signal == Signal::chirp ? source.end_frequency : 0);
        // No grid resolves the front of a source near or above the wave speed, so the squeeze counts up to a point.
        const double squeeze = std::max(1 - travel_speed(source) / scene.tank.speed, 0.5);
        const double cells = squeeze * scene.tank.speed / (greatest_index * frequency * scene.tank.cell());
        if (cells < least_cells * (1 - 1e-6) && (!worst || cells < worst->cells)) {
            const double needed = std::ceil(scene.tank.resolution * least_cells / cells * (1 - 1e-7));
            worst = {source.name, cells, static_cast<int>(std::min(needed, 1e9))};
        }
    }
}

}  // namespace

std::string CoarseWave::message() const {
    const std::string mend =
        resolution <= max_grid_side
            ? fmt::format("use resolution {} or more", resolution)
            : fmt::format("it needs resolution {}, which is over the limit, so lower its frequency", resolution);
    return fmt::format("the shortest wavelength of source \"{}\" is {:.1f} cells, and under {} is inaccurate; {}",
                       shortened(source), std::floor(cells * 10) / 10, least_cells, mend);
}

std::optional<CoarseWave> find_coarse_wave(const Scene& scene, const Problem& problem,
                                           std::span<const Change> changes) {
    std::optional<CoarseWave> worst;
    find_worst(scene, problem.greatest_index, worst);
    if (changes.empty() || scene.sources.empty()) return worst;

    std::vector<const Change*> order;
    for (const Change& change : changes) order.push_back(&change);
    std::ranges::stable_sort(order, {}, &Change::time);
    Scene later{.tank = scene.tank, .objects = scene.objects, .sources = scene.sources};
    double greatest_index = problem.greatest_index;
    for (const Change* change : order) {
        const SettingKey key = SettingKey::parse(change->key, {});
        if (key.table != "tank" && key.table != "source" && key.table != "object") continue;
        set_setting(later, change->key, change->value);
        if (key.param.ends_with("index"))
            greatest_index = std::max(greatest_index, change->value.as_number().value_or(1));
        find_worst(later, greatest_index, worst);
    }
    return worst;
}

}  // namespace wavetank
