#include "session/camera_stops.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/schema/schema.hpp"
#include "scene/schema/setting.hpp"
#include "session/snap.hpp"

namespace wavetank {

bool moves_camera(const Scene& scene, const Change& change) {
    const SettingId setting = resolve(scene, change.key);
    return setting.table == "view" && std::ranges::count(camera_keys, setting.param->key) > 0;
}

std::optional<double> end_of_camera_path(const Scene& scene, const std::vector<Change>& changes) {
    std::optional<double> end;
    for (const Change& change : changes) {
        // Only a key of the view is resolved, as this runs in every frame and a script may be long.
        if (change.key.starts_with("view.") && moves_camera(scene, change))
            end = std::max(end.value_or(0), change.time + change.over);
    }
    return end;
}

void add_camera_stop(Scene& scene, const View& view, double seconds) {
    const std::optional<double> end = end_of_camera_path(scene, scene.changes);
    View stop = view;
    // The window wraps the azimuth at 180°, and a glide must not go the long way round.
    const Change* latest = nullptr;
    for (const Change& change : scene.changes) {
        if (same_setting(scene, change.key, "view.azimuth") && (latest == nullptr || change.time >= latest->time))
            latest = &change;
    }
    if (const auto from = latest != nullptr ? latest->value.as_number() : std::nullopt)
        stop.azimuth = *from + std::remainder(view.azimuth - *from, 360);
    for (const std::string_view key : camera_keys) {
        Change& change = scene.changes.emplace_back();
        change.key = fmt::format("view.{}", key);
        change.value = schema<View>().find(key)->get(stop);
        if (!end) continue;
        change.time = *end;
        change.over = tidy(seconds * view.time_scale);
        change.ease = Ease::both;
    }
}

void clear_camera_path(Scene& scene) {
    std::vector<Change> changes = scene.changes;
    std::erase_if(changes, [&](const Change& change) { return moves_camera(scene, change); });
    scene.changes = std::move(changes);
}

}  // namespace wavetank
