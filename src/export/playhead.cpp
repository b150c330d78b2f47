#include "export/playhead.hpp"

#include <algorithm>
#include <cmath>
#include <iterator>
#include <utility>
#include <vector>

#include "base/stopwatch.hpp"
#include "scene/schema/setting.hpp"
#include "sim/grid/shore.hpp"

namespace wavetank {
namespace {

/// The gain sees the wave this often before the first frame, as a viewer would have.
constexpr int glimpses = 16;

std::vector<Change> take_view_changes(Scene& scene, double start) {
    const auto rest = std::ranges::stable_partition(
        scene.changes, [&](const Change& change) { return resolve(scene, change.key).table != "view"; });
    std::vector<Change> changes(rest.begin(), rest.end());
    scene.changes.erase(rest.begin(), rest.end());
    // The pace on the way to the first frame says how far the song has played by then.
    std::ranges::copy_if(changes, std::back_inserter(scene.changes), [&](const Change& change) {
        return scene.music.plays() && change.time < start && same_setting(scene, change.key, "view.time_scale");
    });
    return changes;
}

}  // namespace

Patch field_at(Simulation& simulation, double time) {
    const Rect tank = simulation.problem().grid.tank();
    Patch field = simulation.field(tank);
    const auto back = static_cast<float>(std::clamp((simulation.time() - time) / simulation.problem().dt, 0.0, 1.0));
    if (back < 1e-6F) return without_walls(simulation.problem(), std::move(field));
    const Patch past = simulation.past_field(tank);
    for (std::size_t n = 0; n < field.values.size(); ++n) field.values[n] += back * (past.values[n] - field.values[n]);
    return without_walls(simulation.problem(), std::move(field));
}

Playhead::Playhead(Scene scene, SolverFactory factory, double fps, double time, std::int64_t lead)
    : viewed_{.view = scene.view},
      view_changes_({}, take_view_changes(scene, time - static_cast<double>(lead) / fps * scene.view.time_scale), 0),
      simulation_(std::move(scene), std::move(factory)),
      fps_(fps),
      frame_(-lead),
      clock_{time, 0, viewed_.view.time_scale},
      turn_{0, 0, viewed_.view.turntable},
      sway_{0, 0, 1 / viewed_.view.sway_period} {
    require_reachable(simulation_, time);
    if (simulation_.scene().tank.is_light()) simulation_.keep_means(Means::screens);  // for the fringes on them
}

Playhead::Playhead(Playhead& other, SolverFactory factory)
    : viewed_(other.viewed_),
      view_changes_(other.view_changes_),
      simulation_(other.simulation_, std::move(factory)),
      gain_(other.gain_),
      fps_(other.fps_),
      frame_(other.frame_),
      clock_(other.clock_),
      turn_(other.turn_),
      sway_(other.sway_),
      round_(other.round_),
      glimpse_(other.glimpse_),
      time_(other.time_),
      arrived_(other.arrived_),
      playing_(other.playing_) {}

bool Playhead::seek(std::int64_t frame) {
    for (const Stopwatch watch; !arrived_ || glimpse_ < glimpses || frame_ < frame;) {
        if (watch.seconds() > slice_seconds) return false;
        if (arrived_) aim();
        stepper_.advance(simulation_, time_, slice_seconds);
        if (simulation_.reached(time_)) arrive();
    }
    return true;
}

double Playhead::progress(std::int64_t frame) const {
    const double target = clock_.at(seconds(frame));
    return target > 0 ? std::min(simulation_.time() / target, 1.0) : 1;
}

void Playhead::aim() {
    arrived_ = false;
    if (glimpse_ < glimpses) {
        time_ = std::max(clock_.at(seconds(frame_)), 0.0) * ++glimpse_ / glimpses;
    } else {
        time_ = std::max(clock_.at(seconds(++frame_)), 0.0);
        playing_ = true;
    }
}

void Playhead::arrive() {
    arrived_ = true;
    if (auto changed = view_changes_.take_changes(viewed_, 0, time_ * (1 + 1e-12))) viewed_ = std::move(*changed);
    View view = viewed_.view;
    if (glimpse_ == glimpses) {
        clock_.bend(seconds(frame_), view.time_scale);
        turn_.bend(seconds(frame_), view.turntable);
        sway_.bend(seconds(frame_), 1 / view.sway_period);
        if (round_) round_->place(view, seconds(frame_));
        if (view.sway > 0) view.sway_phase = sway_.at(seconds(frame_));
        view.azimuth += std::remainder(turn_.at(seconds(frame_)), 360);
    }
    if (glimpse_ < glimpses) view.time_scale = simulation_.scene().view.time_scale;
    if (glimpse_ == glimpses && !playing_) simulation_.release("view.time_scale");
    if (view != simulation_.scene().view) {
        const bool paced = view.time_scale != simulation_.scene().view.time_scale;
        const double played = simulation_.music().played(time_);
        Scene scene = simulation_.scene();
        scene.view = std::move(view);
        simulation_.edit(std::move(scene));
        if (paced)
            simulation_.music().cue(time_, played);  // the pace changed with this frame, and not at the next step
    }
    gain_.follow(simulation_.read_shown(), playing_ ? 1.0 / fps_ : infinity);
}

}  // namespace wavetank
