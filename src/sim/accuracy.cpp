#include "sim/accuracy.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/formula.hpp"
#include "scene/row.hpp"
#include "scene/schema/schema.hpp"
#include "scene/schema/setting.hpp"
#include "scene/spelling.hpp"
#include "scene/units.hpp"
#include "scene/wave_kind.hpp"
#include "sim/sources/coupling.hpp"
#include "sim/sources/footprint.hpp"
#include "sim/sources/sampled_signal.hpp"

namespace wavetank {
namespace {

/// The phase speed errs by 1 % here.
constexpr double least_cells = 10;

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
    double frequency = std::max(source.frequency, source.signal == Signal::chirp ? source.end_frequency : 0);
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

/// Whether a line runs from one periodic edge straight across to the other, at full strength.
bool wraps_round(const Source& line, const Tank& tank) {
    if (line.shape != SourceShape::line || line.taper != 0 || line.profile != LineProfile::flat) return false;
    const Vec2 way = line.to - line.from;
    const auto spans = [&](Edge edge, double along, double across, double side) {
        return edge == Edge::periodic && std::abs(along) > side - tank.cell() && std::abs(across) < tank.cell();
    };
    return spans(tank.edges.left, way.x, way.y, tank.size.x) || spans(tank.edges.top, way.y, way.x, tank.true_size().y);
}

/// The setting that makes the line's phase turn a whole number of times along it, unless it does so already.
std::optional<std::string> fitting_tilt(const Source& line, double speed) {
    constexpr double tolerance = 0.01;  // turns
    const double wavelengths = length(line.to - line.from) * line.frequency / speed;
    const double turns = wavelengths * std::sin(radians(line.steer)) - line.phase_ramp / 360;
    const double excess = turns - std::round(turns);
    if (std::abs(excess) < tolerance) return std::nullopt;
    if (line.phase_ramp != 0) return fmt::format("phase_ramp = {:g}", line.phase_ramp + 360 * excess);
    const auto angle = [&](double whole) { return std::asin(whole / wavelengths) * 180 / pi; };
    const double flatter = angle(std::trunc(turns));
    const double steeper = angle(std::trunc(turns) + std::copysign(1, turns));  // NaN where no angle is that steep
    const bool nearer = std::abs(steeper - line.steer) < std::abs(flatter - line.steer) &&
                        std::abs(steeper) <= schema<Source>().find("steer")->info.valid.high;
    return fmt::format("steer = {:g}", nearer ? steeper : flatter + 0.0);
}

}  // namespace

std::string CoarseWave::message() const {
    const std::string mend =
        resolution <= max_grid_side
            ? fmt::format("use resolution {} or more", resolution)
            : fmt::format(
                  "it needs resolution {}, which is over the limit, so make tank.size smaller or lower its frequency",
                  resolution);
    return fmt::format("the shortest wavelength of source \"{}\" is {:.2g} cells, and under {} is inaccurate; {}",
                       shortened(source), std::min(cells, 9.9), least_cells, mend);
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

std::optional<std::string> find_walled_in(const Scene& scene, const Problem& problem) {
    const auto walled_in = [&](Vec2 point) {
        return std::ranges::all_of(corners(problem.grid, point),
                                   [&](const Corner& corner) { return problem.in_wall(corner.i, corner.j); });
    };
    const auto message = [&](std::string_view kind, std::string_view name, Vec2 point, std::string_view result) {
        const Corner near = corners(problem.grid, point).front();
        if (problem.sea && problem.sea->depth(near.i, near.j) <= 0)
            return fmt::format("{} \"{}\" is on land, so it {}", kind, shortened(name), result);
        return fmt::format("{} \"{}\" is inside a wall, so it {}; invert = true makes a shape hollow", kind,
                           shortened(name), result);
    };
    for (const Source& source : with_rows_as_points(scene.sources)) {
        const bool still = source.shape != SourceShape::line && !source.has_outline() && !source.moves();
        if (still && walled_in(source.position))
            return message("source", source.name, source.position, "sends nothing");
    }
    for (const Probe& probe : as_point_probes(scene.probes)) {
        if (walled_in(probe.position)) return message("probe", probe.name, probe.position, "reads 0");
    }
    return std::nullopt;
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

std::optional<std::string> find_doubtful_signal(const Scene& scene) {
    for (const Source& source : scene.sources) {
        if (source.signal != Signal::file || source.file.empty() || source.is_hull() || source.amplitude == 0) continue;
        if (std::string warning = SampledSignal::warning(source, scene.folder); !warning.empty()) return warning;
    }
    return std::nullopt;
}

std::optional<std::string> find_imposed_in_water(const Scene& scene) {
    const auto imposed = std::ranges::find_if(scene.sources, &Source::imposes);
    if (!scene.tank.is_water() || imposed == scene.sources.end()) return std::nullopt;
    return fmt::format(
        "source \"{}\" is imposed, but nothing can hold the surface of water, so it pushes like any other and waves "
        "pass through it; put a wall behind it to reflect them",
        shortened(imposed->name));
}

std::optional<std::string> find_phase_seam(const Scene& scene, const Problem& problem) {
    for (const Source& source : scene.sources) {
        if (!source.has_carrier() || source.amplitude == 0 || !wraps_round(source, scene.tank)) continue;
        const Corner first = corners(problem.grid, source.from).back();
        const Cell cell = problem.cell(first.i, first.j);
        const double speed = cell.is_wall() ? WaveKind(scene).phase_speed(source.frequency)
                                            : Coupling::at(problem, first.i, first.j, source.frequency).phase_speed;
        if (const auto tilt = fitting_tilt(source, speed)) {
            return fmt::format(
                "the tilted waves of source \"{}\" do not join up across the periodic edges, so they are not plane; "
                "the nearest angle that fits is given by {}",
                shortened(source.name), *tilt);
        }
    }
    return std::nullopt;
}

}  // namespace wavetank
