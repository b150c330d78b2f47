#include "export/settler.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

#include "export/playhead.hpp"
#include "measure/steady.hpp"
#include "scene/wave_kind.hpp"

namespace wavetank {
namespace {

/// Uneven, so that they do not all catch a standing wave in the same phase.
constexpr auto round_glimpses = std::to_array({0.0, 0.090, 0.236, 0.326, 0.472, 0.618, 0.708, 0.854, 1.0});
/// In crossings of the tank: how long the mismatch gets to fall by a quarter, and how long it gets in all.
constexpr double settling_patience = 5;
constexpr double longest_settling = 60;

/// A small part of what the slowest source changes from one frame to the next.
double mismatch_tolerance(const Scene& scene, double frame_time) {
    double change = 1;
    for (const Source& source : scene.sources) change = std::min(change, 2 * pi * source.frequency * frame_time);
    return 0.04 * change;
}

}  // namespace

Settler::Settler(const Scene& scene, SolverFactory factory, double earliest, double length, double frame_time)
    : simulation_(scene, std::move(factory)),
      earliest_(earliest),
      length_(length),
      crossing_(WaveKind(scene).crossing_time()),
      tolerance_(mismatch_tolerance(scene, frame_time)),
      start_(earliest),
      marked_at_(earliest) {
    require_reachable(simulation_, earliest + length);
}

bool Settler::work() {
    const double time = start_ + length_ * round_glimpses.at(glimpse_);
    stepper_.advance(simulation_, time, slice_seconds);
    if (!simulation_.reached(time)) return false;
    if (glimpse_ == 0) {
        opening_ = field_at(simulation_, time);
        range_ = 0;
    }
    gain_.follow(simulation_.read_shown(), infinity);
    range_ += gain_.range(simulation_.scene().view) / round_glimpses.size();
    if (++glimpse_ < round_glimpses.size()) return false;
    glimpse_ = 0;
    mismatch_ = relative_change(opening_->values, field_at(simulation_, time).values);
    return judge();
}

bool Settler::judge() {
    if (settled() || start_ - earliest_ > longest_settling * std::max(crossing_, length_ / settling_patience))
        return true;
    if (marked_mismatch_ == infinity || start_ - marked_at_ >= settling_patience * crossing_) {
        if (mismatch_ > 0.75 * marked_mismatch_) return true;
        marked_mismatch_ = mismatch_;
        marked_at_ = start_;
    }
    start_ += std::max(length_, crossing_ / 2);
    return false;
}

double Settler::progress() const {
    // There is no mismatch before the first round ends, and at least one more round usually follows.
    if (mismatch_ == infinity) return simulation_.time() / (start_ + 2 * length_);
    return std::clamp(std::log(mismatch_) / std::log(tolerance_), 0.0, 1.0);
}

double Settler::time() const {
    // Waiting is of no use to a wave that is nowhere near repeating.
    return mismatch_ < 0.3 ? start_ : earliest_;
}

}  // namespace wavetank
