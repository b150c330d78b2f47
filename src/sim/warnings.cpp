#include "sim/warnings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "scene/row.hpp"
#include "scene/schema/schema.hpp"
#include "scene/schema/setting.hpp"
#include "scene/spelling.hpp"
#include "scene/wave_kind.hpp"
#include "sim/accuracy.hpp"
#include "sim/music/song.hpp"
#include "sim/sources/coupling.hpp"
#include "sim/sources/footprint.hpp"
#include "sim/sources/imprint.hpp"
#include "sim/sources/reversal.hpp"
#include "sim/sources/sampled_signal.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

bool marks_tank(const Patch& patch, const Grid& grid) {
    constexpr float least_mark = 1e-4F;
    bool marks = false;
    for_each_cell(patch.rect.clipped(grid.tank()),
                  [&](int i, int j) { marks = marks || std::abs(patch.at(i, j)) > least_mark; });
    return marks;
}

/// A warning about the first text or picture that the cells miss. One that a change alters may yet come into view.
std::optional<std::string> find_lost_outline(const Scene& scene, const Grid& grid) {
    for (const Source& source : scene.sources) {
        if (!source.has_outline()) continue;
        const Imprint imprint(grid, source, scene.folder);
        if (source.is_stamp() ? marks_tank(imprint.cover(1), grid)
                              : marks_tank(imprint.rim_across(), grid) || marks_tank(imprint.rim_up(), grid))
            continue;
        const auto alters = [&](const Change& change) {
            const SettingId setting = resolve(scene, change.key);
            return setting.table == "source" && setting.item == source.name;
        };
        if (std::ranges::any_of(scene.changes, alters)) continue;
        return fmt::format(
            "source \"{}\" sends nothing, as its outline is far smaller than a cell or lies outside the tank; check "
            "its {} and position",
            shortened(source.name), source.shape == SourceShape::text ? "height" : "size");
    }
    return std::nullopt;
}

/// The first warning about the music and its followers that one of the scene's changes brings.
std::optional<std::string> find_missing_music_later(const Scene& scene) {
    std::vector<const Change*> order;
    for (const Change& change : scene.changes) {
        const SettingId setting = resolve(scene, change.key);
        if (setting.table == "music" || setting.param->key == "follow" || setting.param->key == "band")
            order.push_back(&change);
    }
    std::ranges::stable_sort(order, {}, &Change::time);
    Scene later{.tank = scene.tank, .sources = scene.sources, .folder = scene.folder};
    later.rain = scene.rain;
    later.music = scene.music;
    try {
        for (std::size_t n = 0; n < order.size(); ++n) {
            const Change& change = *order[n];
            set_setting(later, change.key, change.value);
            if (n + 1 < order.size() && order[n + 1]->time == change.time) continue;
            if (const auto message = find_missing_music(later))
                return fmt::format("after the change at {:g} s, {}", change.time, *message);
        }
    } catch (const InputError&) {
        return std::nullopt;  // the simulation judges the change when it comes to it
    }
    return std::nullopt;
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

std::optional<std::string> find_imposed_in_water(const Scene& scene) {
    const auto imposed = std::ranges::find_if(scene.sources, &Source::imposes);
    if (!scene.tank.is_water() || imposed == scene.sources.end()) return std::nullopt;
    return fmt::format(
        "source \"{}\" is imposed, but nothing can hold the surface of water, so it pushes like any other and waves "
        "pass through it; put a wall behind it to reflect them",
        shortened(imposed->name));
}

}  // namespace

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

std::optional<std::string> find_doubtful_signal(const Scene& scene) {
    for (const Source& source : scene.sources) {
        if (source.signal != Signal::file || source.file.empty() || source.is_hull() || source.amplitude == 0) continue;
        if (std::string warning = SampledSignal::warning(source, scene.folder); !warning.empty()) return warning;
    }
    return std::nullopt;
}

std::vector<std::string> scene_warnings(const Scene& scene, const Problem& problem, double detuning) {
    std::vector<std::string> warnings;
    const std::optional<CoarseWave> wave = find_coarse_wave(scene, problem, scene.changes);
    if (const auto coarse = find_coarse_grid(scene, wave, phase_lag(scene, problem, detuning)))
        warnings.push_back(coarse->message + (wave ? "" : "; --refine shows how a result changes on a finer grid"));
    if (const auto message = find_walled_in(scene, problem)) warnings.push_back(*message);
    if (const auto message = find_doubtful_signal(scene)) warnings.push_back(*message);
    if (const auto message = find_lost_sound(scene, problem)) warnings.push_back(*message);
    if (const auto message = find_too_deep(scene, problem)) warnings.push_back(*message);
    if (const auto message = find_imposed_in_water(scene)) warnings.push_back(*message);
    if (const auto message = find_phase_seam(scene, problem)) warnings.push_back(*message);
    if (const auto message = find_lost_outline(scene, problem.grid)) warnings.push_back(*message);
    if (const auto message = find_lost_playback(scene, problem.dt)) warnings.push_back(*message);
    std::optional<std::string> music = find_missing_music(scene);
    if (!music) music = find_missing_music_later(scene);
    if (music) warnings.push_back(*music);
    return warnings;
}

}  // namespace wavetank
