#include "session/take_camera.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/schema/schema.hpp"
#include "session/camera_stops.hpp"

namespace wavetank {
namespace {

/// In seconds of viewing. It bridges frames in which the pointer sent nothing, and eases a notch of the wheel.
constexpr double longest_move = 0.15;

}  // namespace

View CameraTrack::without_camera(View view) {
    for (const std::string_view key : camera_keys) schema<View>().find(key)->copy({}, view);
    view.turntable = 0;
    return view;
}

void CameraTrack::note(double time, const View& before, const View& after) {
    if (azimuth_ != before.azimuth) whole_turns_ = 0;  // the script has moved it
    azimuth_ = after.azimuth;
    View from = before;
    View to = after;
    from.azimuth += whole_turns_;
    whole_turns_ -= 360 * std::round((after.azimuth - before.azimuth) / 360);
    to.azimuth += whole_turns_;
    for (const std::string_view key : camera_keys) {
        const Param<View>& param = *schema<View>().find(key);
        if (param.get(from) == param.get(to)) continue;
        std::vector<Move>& moves = moves_[key];
        if (!moves.empty() && moves.back().end >= time) {
            moves.back().to = param.get(to);
            continue;
        }
        const double start = std::max(moves.empty() ? 0 : moves.back().end, time - longest_move * after.time_scale);
        moves.push_back({start, time, param.get(from), param.get(to)});
    }
}

std::size_t CameraTrack::size() const {
    std::size_t count = 0;
    for (const auto& [key, moves] : moves_) count += moves.size();
    return count;
}

/// Whether `next` goes on at the same rate, as a turntable does.
bool CameraTrack::continues(const Move& move, const Move& next) {
    if (move.end != next.start || move.to != next.from || move.to.type != Value::Type::number) return false;
    const auto rate = [](const Move& of) { return (of.to.number - of.from.number) / (of.end - of.start); };
    return std::abs(rate(next) - rate(move)) <= 1e-6 * std::abs(rate(next));
}

void CameraTrack::write(Scene& scene, int order) const {
    for (const auto& [key, moves] : moves_) {
        for (std::size_t n = 0; n < moves.size(); ++n) {
            const double start = moves[n].start;
            if (moves[n].end == start) {
                schema<View>().find(key)->set(scene.view, moves[n].to);
                continue;
            }
            while (n + 1 < moves.size() && continues(moves[n], moves[n + 1])) ++n;
            scene.changes.push_back({.time = start,
                                     .key = fmt::format("view.{}", key),
                                     .value = moves[n].to,
                                     .over = moves[n].end - start,
                                     .order = order});
        }
    }
}

}  // namespace wavetank
