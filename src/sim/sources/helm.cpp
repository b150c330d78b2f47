#include "sim/sources/helm.hpp"

#include <algorithm>

#include "sim/sources/signal.hpp"

namespace wavetank {
namespace {

/// In radians for each length that it sails.
constexpr double sharpest_turn = 4;

/// The shortest way, where the tank wraps round.
Vec2 folded(Vec2 way, Vec2 period) {
    return {period.x > 0 ? std::remainder(way.x, period.x) : way.x,
            period.y > 0 ? std::remainder(way.y, period.y) : way.y};
}

}  // namespace

void Helm::retune(const Source& hull, const Tank& tank, const WaveKind& kind, double before, double after) {
    const Vec2 size = tank.true_size();
    period_ = {tank.edges.left == Edge::periodic ? size.x : 0, tank.edges.top == Edge::periodic ? size.y : 0};
    // A wave half as long again as the hull is the one that it makes best. A membrane has a wake only above its speed.
    const double wavelength = 1.5 * hull.size.x;
    const double wake_speed = kind.frequency(wavelength) * wavelength * (tank.is_water() ? 1 : 1.4);
    top_speed_ = hull.top_speed > 0 ? hull.top_speed : wake_speed;
    ramp_time_ = tank.is_water() ? 5 * std::sqrt(hull.size.x / tank.gravity) : 2 * hull.size.x / wake_speed;

    const Vec2 here = pose_.position;
    const double margin = 2 * hull.size.x;
    const bool lost = std::min(here.x, here.y) < -margin || here.x > size.x + margin || here.y > size.y + margin;
    const bool sent = hull.position != hull_.position;
    if (!launched_ || (lost && sent)) {
        const Vec2 way = moved(hull, hull.position, after + 1e-6 * std::min(hull.period, ramp_time_)) -
                         moved(hull, hull.position, after);
        pose_.heading = way == Vec2{} ? direction(radians(hull.angle)) : way / length(way);
        launched_ = true;
        launched_at_ = after;
        shift_ = astray_ = closing_ = {};
    } else {
        if (hull.angle != hull_.angle && !hull.moves()) pose_.heading = direction(radians(hull.angle));
        const Vec2 jump = moved(hull_, hull_.position, before) - moved(hull, hull.position, after);
        // An orbit's centre may have moved with its position, and both count as sending it somewhere.
        (sent ? astray_ : shift_) = (sent ? astray_ + shift_ : shift_) + jump;
        if (sent) shift_ = {};
        astray_ = folded(astray_, period_);
        if (after != before) launched_at_ *= after / before;
    }
    hull_ = hull;
    place(after);
}

void Helm::place(double time) {
    pose_.position = period_ / 2 + folded(moved(hull_, hull_.position, time) + shift_ + astray_ - period_ / 2, period_);
    pose_.size = hull_.size;
    pose_.presence =
        eased((time - std::max(hull_.start, launched_at_)) / ramp_time_) * eased((hull_.stop - time) / ramp_time_);
    pose_.draft = pose_.presence * hull_.draft;
}

void Helm::steer(double time, double dt) {
    last_pose_ = pose_;
    if (astray_ != Vec2{}) {
        // It slows down over its last length, with critical damping.
        const double lag = std::max(hull_.size.x / top_speed_, 8 * dt);
        const double distance = length(astray_);
        const Vec2 wanted = astray_ * (-std::min(top_speed_ / distance, 1 / lag));
        closing_ = closing_ + (wanted - closing_) * (4 * dt / lag);
        astray_ = astray_ + closing_ * dt;
        if (distance + lag * length(closing_) < 1e-6 * hull_.size.x) astray_ = closing_ = {};
    }
    place(time);
    const Vec2 way = folded(pose_.position - last_pose_.position, period_);
    const double most = sharpest_turn * length(way) / hull_.size.x;
    const double turn = std::atan2(cross(pose_.heading, way), dot(pose_.heading, way));
    const Vec2 heading = rotated(pose_.heading, direction(std::clamp(turn, -most, most)));
    pose_.heading = heading / length(heading);
}

}  // namespace wavetank
