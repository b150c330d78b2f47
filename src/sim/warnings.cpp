#include "sim/warnings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "scene/schema/setting.hpp"
#include "scene/spelling.hpp"
#include "sim/accuracy.hpp"
#include "sim/music/song.hpp"
#include "sim/sources/imprint.hpp"
#include "sim/sources/reversal.hpp"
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

}  // namespace

std::vector<std::string> scene_warnings(const Scene& scene, const Problem& problem) {
    std::vector<std::string> warnings;
    if (const auto coarse = find_coarse_wave(scene, problem, scene.changes)) warnings.push_back(coarse->message());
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
