#include "export/camera_round.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "scene/schema/setting.hpp"
#include "session/camera_stops.hpp"

namespace wavetank {

std::optional<CameraRound> CameraRound::take_from(Scene& scene, double time, double seconds) {
    const auto sets_pace = [&](const Change& change) { return same_setting(scene, change.key, "view.time_scale"); };
    if (std::ranges::any_of(scene.changes, sets_pace)) return std::nullopt;
    const auto stays = [&](const Change& change) {
        return !moves_camera(scene, change) && !same_setting(scene, change.key, "view.perspective") &&
               !same_setting(scene, change.key, "view.focus");
    };
    const auto rest = std::ranges::stable_partition(scene.changes, stays);
    if (rest.empty()) return std::nullopt;
    std::vector<Change> moves(rest.begin(), rest.end());
    scene.changes.erase(rest.begin(), rest.end());
    return CameraRound(scene.view, std::move(moves), time, seconds);
}

CameraRound::CameraRound(const View& view, std::vector<Change> moves, double time, double seconds)
    : opening_{.view = view},
      moves_({}, std::move(moves), 0),
      now_(opening_),
      remaining_(moves_),
      time_(time),
      length_(seconds) {
    first_ = scripted(0);
    last_ = scripted(length_);
}

const View& CameraRound::scripted(double seconds) {
    if (seconds < std::exchange(reached_, seconds)) {
        now_ = opening_;
        remaining_ = moves_;
    }
    const double time = (time_ + seconds * opening_.view.time_scale) * (1 + 1e-12);
    if (auto changed = remaining_.take_changes(now_, 0, time)) now_ = std::move(*changed);
    return now_.view;
}

double CameraRound::return_seconds() const {
    constexpr double close = 1e-6;
    constexpr double longest = 3;
    const bool back = std::abs(std::remainder(last_.azimuth - first_.azimuth, 360)) < close &&
                      std::abs(last_.elevation - first_.elevation) < close &&
                      std::abs(last_.zoom - first_.zoom) < close &&
                      std::abs(last_.perspective - first_.perspective) < close && last_.focus == first_.focus &&
                      length(last_.pan - first_.pan) <= close * (length(last_.pan) + length(first_.pan));
    return back ? 0 : std::min(length_ / 2, longest);
}

void CameraRound::place(View& view, double seconds) {
    const double into = std::max(seconds - length_ * std::floor(seconds / length_ + 1e-12), 0.0);
    const View& script = scripted(into);
    const double span = return_seconds();
    const double along = span > 0 ? std::max(1 - (length_ - into) / span, 0.0) : 0;
    const double share = (1 - std::cos(pi * along)) / 2;
    // The goal is the nearest turn that looks like the first, as judged at the end, so that it cannot flip on the way.
    const double goal = last_.azimuth - std::remainder(last_.azimuth - first_.azimuth, 360);
    view.azimuth = std::lerp(script.azimuth, goal, share);
    view.elevation = std::lerp(script.elevation, first_.elevation, share);
    view.zoom = std::lerp(script.zoom, first_.zoom, share);
    view.perspective = std::lerp(script.perspective, first_.perspective, share);
    view.focus = std::lerp(script.focus, first_.focus, share);
    view.pan = script.pan + (first_.pan - script.pan) * share;
}

}  // namespace wavetank
