#include "sim/accuracy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/formula.hpp"
#include "scene/schema/setting.hpp"
#include "scene/spelling.hpp"
#include "scene/units.hpp"
#include "scene/wave_kind.hpp"
#include "sim/sources/coupling.hpp"
#include "sim/sources/sampled_signal.hpp"

namespace wavetank {
namespace {

/// The phase speed errs by 1 % here.
constexpr double least_cells = 10;

/// An error that falls as the square of the cell.
struct Tolerance {
    double limit;  ///< above which it is warned of
    double aim;    ///< what the resolution in the warning brings it down to
};
/// A lag mostly just shrinks a pattern a little. But at half a cycle, crests lie where troughs belong.
constexpr Tolerance lag_tolerance{radians(180), radians(30)};
constexpr Tolerance power_tolerance{0.15, 0.03};

/// The resolution that makes an error of that kind `times` as small.
int resolution_to_divide(const Tank& tank, double times) {
    return static_cast<int>(std::min(std::ceil(tank.resolution * std::sqrt(times)), 1e9));
}

/// `outcome` is what that resolution achieves.
std::string resolution_advice(int resolution, std::string_view outcome) {
    if (resolution <= max_grid_side) return fmt::format("use resolution {} {}", resolution, outcome);
    return fmt::format(
        "it needs resolution {}, which is over the limit, so make tank.size smaller or lower its frequency",
        resolution);
}

double travel_speed(const Source& source) {
    switch (source.motion) {
        case Motion::straight: return length(source.velocity);
        case Motion::shuttle: return length(source.travel) / (source.period / 2 - source.pause);
        case Motion::orbit: break;
    }
    const Vec2 start = source.shape == SourceShape::line ? source.from : source.position;
    return 2 * pi * length(start - source.center) / source.period;
}

/// The root-mean-square frequency of a formula's first few thousand steps.
double typical_frequency(const Source& source, double dt) {
    constexpr int samples = 4096;
    const double interval = dt / 2;
    const Formula formula(source.formula, Formula::Of::time);
    double squares = 0;
    double changes = 0;
    double last = formula(0);
    for (int n = 1; n <= samples; ++n) {
        const double value = formula(n * interval);
        squares += value * value;
        changes += std::pow(value - std::exchange(last, value), 2);
    }
    const double ratio = changes / squares;
    return std::isfinite(ratio) ? std::asin(std::min(std::sqrt(ratio) / 2, 1.0)) / (pi * interval) : 0;
}

/// In metres: the least depth of the plates, and of all but a tenth of the sea. Waves shrink without end at a shore, so
/// its last stretch cannot count.
double shallows(const Scene& scene, const Problem& problem) {
    const Grid& grid = problem.grid;
    std::vector<double> depths;
    for_each_cell({0, 0, grid.x.tiles(), grid.y.tiles()}, [&](int column, int row) {
        const double depth = problem.sea->tile(column, row).depth * grid.cell;
        if (depth > scene.tank.surf && !problem.tile(column, row).solid()) depths.push_back(depth);
    });
    std::ranges::sort(depths);
    double least = depths.empty() ? infinity : depths[depths.size() / 10];
    for (const Object& object : scene.objects) {
        if (!object.is_wall() && !object.is_graded() && object.depth.constant > scene.tank.surf)
            least = std::min(least, object.depth.constant);
    }
    return least;
}

/// What makes waves shortest.
struct Slowest {
    double index;
    double depth;
};

/// In metres, or infinity. Formulas count only if `dt` is given, because trying them takes time.
double shortest_wave(const Source& source, const WaveKind& kind, std::optional<double> dt) {
    if (source.is_stamp()) return infinity;
    // A file and a pulse are cut to the frequencies that the grid carries.
    if (source.amplitude == 0 || source.signal == Signal::file || source.signal == Signal::pulse) return infinity;
    double frequency = top_frequency(source);
    if (source.signal == Signal::formula) frequency = dt ? typical_frequency(source, *dt) : 0;
    // No grid resolves the front of a source near or above the wave speed, so the squeeze counts up to a point.
    const double speed = kind.phase_speed(frequency);
    return std::max(1 - travel_speed(source) / speed, 0.5) * speed / frequency;
}

/// A hull makes little of any wave that is under twice as long as it is narrow.
double shortest_wake(const Source& hull) {
    return hull.draft == 0 ? infinity : 2 * std::min(hull.size.x, hull.size.y);
}

void find_worst(const Scene& scene, const Problem& problem, std::span<const Source> sources, Slowest slowest,
                std::optional<double> dt, std::optional<CoarseWave>& worst) {
    for (const Source& source : sources) {
        WaveKind kind(scene.tank);
        if (scene.tank.is_water() && problem.sea) {
            kind = kind.at_depth(std::min(slowest.depth, depth_under(problem, source.middle())));
        }
        const double wavelength =
            source.is_hull() ? shortest_wake(source) : shortest_wave(source, kind, dt) / slowest.index;
        const double cells = wavelength / scene.tank.cell();
        if (cells < least_cells * (1 - 1e-6) && (!worst || cells < worst->cells)) {
            const double needed = std::ceil(scene.tank.resolution * least_cells / cells * (1 - 1e-7));
            worst = {source.name, cells, static_cast<int>(std::min(needed, 1e9))};
        }
    }
}

}  // namespace

std::string CoarseWave::message() const {
    return fmt::format("the shortest wavelength of source \"{}\" is {:.2g} cells, and under {} is inaccurate; {}",
                       shortened(source), std::min(cells, 9.9), least_cells, resolution_advice(resolution, "or more"));
}

std::optional<CoarseWave> find_coarse_wave(const Scene& scene, const Problem& problem,
                                           std::span<const Change> changes) {
    std::optional<CoarseWave> worst;
    const double depth = problem.sea && !scene.sources.empty() ? shallows(scene, problem) : infinity;
    find_worst(scene, problem, scene.sources, {problem.greatest_index, depth}, problem.dt, worst);
    if (changes.empty() || scene.sources.empty()) return worst;

    std::vector<const Change*> order;
    for (const Change& change : changes) order.push_back(&change);
    std::ranges::stable_sort(order, {}, &Change::time);
    Scene later{.tank = scene.tank, .objects = scene.objects, .sources = scene.sources};
    double greatest_index = problem.greatest_index;
    for (const Change* change : order) {
        const SettingId setting = resolve(scene, change->key);
        if (setting.table != "tank" && setting.table != "source" && setting.table != "object") continue;
        set_setting(later, setting, change->value);
        double index = setting.param->key.ends_with("index") ? change->value.as_number().value_or(1) : 0;
        if (setting.table == "object" && setting.param->key == "speed")
            index = later.objects[setting.place].plain_index(later.tank.speed);
        if (setting.table == "object" && index <= greatest_index) continue;
        greatest_index = std::max(greatest_index, index);
        const std::span<const Source> sources = later.sources;
        find_worst(later, problem, setting.table == "source" ? sources.subspan(setting.place, 1) : sources,
                   {greatest_index, depth}, std::nullopt, worst);
    }
    return worst;
}

std::optional<CoarseGrid> find_coarse_grid(const Scene& scene, std::optional<CoarseWave> wave, const PhaseLag& lag) {
    // Only this part of the lag is sure to go on a finer grid.
    const double angle = lag.path ? std::abs(lag.path->grid_angle) : 0;
    const double change = lag.layers && lag.layers->change > power_tolerance.limit ? lag.layers->linear_change : 0;
    if (wave) {
        constexpr double margin = 1.05;  // the path ends at another cell on another grid
        const double times = margin * std::max(angle / lag_tolerance.limit, change / power_tolerance.limit);
        wave->resolution = std::max(wave->resolution, resolution_to_divide(scene.tank, times));
        return CoarseGrid{wave->message(), wave->resolution};
    }
    const double times =
        std::max(angle > lag_tolerance.limit ? angle / lag_tolerance.aim : 0, change / power_tolerance.aim);
    const int resolution = resolution_to_divide(scene.tank, times);
    std::string harm;
    std::string outcome;
    if (lag.layers && change > 0) {
        harm = fmt::format(
            "the waves of source \"{}\" lag on this grid as they echo between layers, so the share of power that gets "
            "through is off by about {:.2f} near {}",
            shortened(lag.layers->source), lag.layers->change, quantity_text(lag.layers->frequency, "Hz"));
        outcome = fmt::format("to bring that to {:g}", power_tolerance.aim);
    } else if (lag.path && angle > lag_tolerance.limit) {
        harm = fmt::format(
            "the waves of source \"{}\" travel {:.0f} wavelengths, and on this grid their phase is then "
            "off by {:.0f}°",
            shortened(lag.path->source), lag.path->wavelengths, std::abs(lag.path->angle) / radians(1));
        outcome = fmt::format("to bring {} to {:.0f}°", scene.tank.is_water() ? "the cells' part in that" : "that",
                              lag_tolerance.aim / radians(1));
    } else {
        return std::nullopt;
    }
    return CoarseGrid{harm + "; " + resolution_advice(resolution, outcome), resolution};
}

std::optional<std::string> find_too_deep(const Scene& scene, const Problem& problem) {
    // A wave of this k·depth is within 1 % of its speed in the deepest water.
    constexpr double deep_enough = 2;
    const double limit = deepest_cells * problem.grid.cell;
    if (!problem.sea) return std::nullopt;
    const double depth = problem.sea->greatest_depth * problem.grid.cell;
    for (const Source& source : scene.sources) {
        if (!source.has_frequency() && !source.is_hull()) continue;
        const double lowest =
            std::min(source.frequency, source.signal == Signal::chirp ? source.end_frequency : infinity);
        const double wavelength = source.is_hull() ? 2 * pi * std::pow(travel_speed(source), 2) / scene.tank.gravity
                                                   : WaveKind(scene.tank).at_depth(depth).wavelength(lowest);
        if (depth <= limit * (1 + 1e-6) || 2 * pi * limit / wavelength >= deep_enough) continue;
        return fmt::format(
            "water over {:g} cells deep is treated as that deep, here {:.3g} m, and the waves of source \"{}\" are "
            "long enough to feel that; use resolution {:.0f} or less",
            deepest_cells, limit, shortened(source.name),
            std::floor(scene.tank.resolution * limit / std::min(depth, deep_enough * wavelength / (2 * pi))));
    }
    return std::nullopt;
}

std::optional<std::string> find_lost_sound(const Scene& scene, const Problem& problem) {
    // A file's filter halves waves of the first length, and keeps those of the second.
    constexpr double halved_cells = 4;
    constexpr double kept_cells = 6;
    for (const Source& source : scene.sources) {
        if (source.signal != Signal::file || source.file.empty() || source.is_hull() || source.amplitude == 0) continue;
        const SoundBand band = SampledSignal::band(source, scene.folder);
        const WaveKind kind(scene);
        const double pace = local_pace(scene, problem, source);
        const double cell = problem.grid.cell / pace;  // as long a time in the tank's own medium
        if (band.low * source.playback <= kind.frequency(halved_cells * cell)) continue;
        const double carried = kind.frequency(kept_cells * cell);
        const double high = band.high * source.playback;
        const double resolution = std::ceil(scene.tank.size.x * kept_cells / (pace * kind.wavelength(high)));
        std::string mends = resolution <= max_grid_side ? fmt::format("resolution {:.0f}, ", resolution) : "";
        if (!scene.tank.is_water() && std::abs(pace - 1) < 1e-3)
            mends += fmt::format("speed = {:.4g}, ", scene.tank.speed * high / carried);
        return fmt::format(
            "the grid carries almost none of the sound of source \"{}\": that lies mostly from {} to {}, and the grid "
            "ends at {}; use {}{}playback = {:.2g}",
            shortened(source.name), quantity_text(band.low * source.playback, "Hz", 2), quantity_text(high, "Hz", 2),
            quantity_text(carried, "Hz", 2), mends, mends.empty() ? "" : "or ", carried / band.high);
    }
    return std::nullopt;
}

}  // namespace wavetank
