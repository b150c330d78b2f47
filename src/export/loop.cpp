#include "export/loop.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string_view>
#include <utility>

#include "scene/schema/check.hpp"
#include "scene/wave_kind.hpp"
#include "session/take.hpp"
#include "sim/grid/compile.hpp"
#include "sim/music/song.hpp"
#include "sim/sources/coupling.hpp"

namespace wavetank {
namespace {

constexpr std::size_t most_fitting_notes = 8;
/// A larger change of a rate is plain to see.
constexpr double most_unnoticed = 0.1;
/// A motion that is sped up more than this makes another scene: a siren becomes a sonic boom.
constexpr double most_hurry = 1.5;

/// Changes rates and periods to the nearest that go a whole number of times into a loop, and says so.
class Fitter {
public:
    explicit Fitter(std::vector<std::string>& notes) : notes_(&notes) {}

    /// `unit_rate` is the rate that goes round once in the loop.
    void rate(double& value, double unit_rate, const std::string& key, std::string_view unit) {
        if (value == 0) return;
        set(value, std::copysign(std::max(std::round(std::abs(value) / unit_rate), 1.0) * unit_rate, value), key, unit);
    }

    void period(double& value, double length, const std::string& key) {
        set(value, length / std::max(std::round(length / value), 1.0), key, "s");
    }

    /// The pauses keep their share of a round trip.
    template <class Mover>
    void trip(Mover& mover, double length, const std::string& prefix) {
        const double before = mover.period;
        period(mover.period, length, prefix + "period");
        mover.pause *= mover.period / before;
    }

    void finish() {
        if (count_ > most_fitting_notes) notes_->push_back(fmt::format("and {} more", count_ - most_fitting_notes));
    }

private:
    void set(double& value, double fitted, const std::string& key, std::string_view unit) {
        if (std::abs(fitted - value) > 1e-9 * std::abs(value) && ++count_ <= most_fitting_notes) {
            const std::string note =
                fmt::format("to fit the loop, {} is {:.5g} {} instead of {:.5g}", key, fitted, unit, value);
            const bool slight = std::abs(fitted / value - 1) <= most_unnoticed;
            notes_->push_back(slight ? note : fmt::format("warning: {}; a longer loop changes it less", note));
        }
        value = fitted;
    }

    std::vector<std::string>* notes_;
    std::size_t count_ = 0;
};

bool is_burst(const Source& source) {
    return !source.is_hull() && !source.is_steady() && source.signal != Signal::formula;
}

/// A source in straight motion comes back only across periodic edges.
bool goes_on_for_ever(const Source& source, const Edges& edges) {
    const bool leaves =
        source.motion == Motion::straight && ((source.velocity.x != 0 && edges.left != Edge::periodic) ||
                                              (source.velocity.y != 0 && edges.top != Edge::periodic));
    return source.stop == infinity && !leaves && (!is_burst(source) || source.repeat > 0);
}

void fit_source(Source& source, const Tank& tank, double length, Fitter& fit) {
    const std::string key = fmt::format("source.{}.", source.name);
    if (source.is_steady()) {
        source.wavelength = 0;  // which would set the frequency again
        fit.rate(source.frequency, 1 / length, key + "frequency", "Hz");
    } else if (source.repeat > 0) {
        fit.period(source.repeat, length, key + "repeat");
    }
    if (source.is_multipole()) {
        const double alike_after = source.poles % 2 == 0 ? 720.0 / source.poles : 360;
        fit.rate(source.spin, alike_after / length, key + "spin", "°/s");
    }
    if (source.motion != Motion::straight) return fit.trip(source, length, key);
    fit.rate(source.velocity.x, tank.true_size().x / length, key + "velocity.x", "m/s");
    fit.rate(source.velocity.y, tank.true_size().y / length, key + "velocity.y", "m/s");
}

void fit_periods(Scene& scene, double length, Fitter& fit) {
    if (scene.tank.is_water()) tune_to_depth(scene, *compile(scene));
    for (Source& source : scene.sources) {
        if (goes_on_for_ever(source, scene.tank.edges)) fit_source(source, scene.tank, length, fit);
    }
    for (Object& object : scene.objects) {
        if (object.moves()) fit.trip(object, length, fmt::format("object.{}.", object.name));
    }
}

/// Shortens the step a little, so that every round falls on the steps in the same way.
void fit_step(Scene& scene, double length) {
    const double steps = length / compile(scene)->dt;
    if (steps >= 10) scene.tank.courant *= steps / std::ceil(steps);
}

bool keeps_its_energy(const Scene& scene) {
    const bool surf = scene.tank.is_water() && scene.tank.surf > 0;
    return scene.tank.damping == 0 && !surf && std::ranges::count(scene.tank.edges.all(), Edge::absorbing) == 0 &&
           std::ranges::none_of(scene.objects, &Object::absorbs);
}

/// What happens just once between two times, and so should be seen rather than waited out.
std::string one_off_event(const Scene& scene, bool take, double from, double to) {
    // In rain, a script's pokes are only more drops.
    const auto stands_out = [&](const Poke& poke) {
        return poke.time > from && poke.time < to && (take || scene.rain.rate == 0);
    };
    if (std::ranges::any_of(scene.pokes, stands_out)) return "it has pokes";
    if (const auto song = Song::of(scene)) {
        const double rounds = (to - from) / scene.view.time_scale / song->duration();
        if (!scene.music.repeat || std::abs(rounds - std::round(rounds)) > 1e-6)
            return "its music does not repeat with it";
    }
    const auto within = [&](const Change& change) { return change.time + change.over > from && change.time < to; };
    if (std::ranges::any_of(scene.changes, within)) return "its settings change";
    for (const Source& source : scene.sources) {
        const bool over = source.stop <= from || (is_burst(source) && source.repeat == 0 && source.start < from);
        if (!goes_on_for_ever(source, scene.tank.edges) && !over && source.start < to) {
            return fmt::format("{} does not repeat", kind_and_name("source", source.name));
        }
    }
    return "";
}

/// The first motion that takes too long to come round in a loop of `length`.
std::string slow_motion(const Scene& scene, double length) {
    const auto complaint = [&](std::string_view kind, const std::string& name, double period) {
        return fmt::format("{} needs a loop of {:.4g} s to come round", kind_and_name(kind, name),
                           period / scene.view.time_scale);
    };
    const Vec2 size = scene.tank.true_size();
    const auto lap = [](double side, double speed) { return speed == 0 ? 0 : side / std::abs(speed); };
    for (const Source& source : scene.sources) {
        const double period = source.motion == Motion::straight
                                  ? std::max(lap(size.x, source.velocity.x), lap(size.y, source.velocity.y))
                                  : source.period;
        if (period > most_hurry * length && goes_on_for_ever(source, scene.tank.edges))
            return complaint("source", source.name, period);
    }
    for (const Object& object : scene.objects) {
        if (object.moves() && object.period > most_hurry * length)
            return complaint("object", object.name, object.period);
    }
    return "";
}

}  // namespace

LoopPlan plan_loop(Scene scene, double earliest, double seconds) {
    const double length = seconds * scene.view.time_scale;
    const bool take = take_seconds(scene, earliest).has_value();
    LoopPlan plan{.time = earliest, .camera = CameraRound::take_from(scene, earliest, seconds)};
    plan.obstacle = one_off_event(scene, take, earliest, earliest + length);
    if (plan.camera && plan.camera->return_seconds() > 0) {
        plan.notes.push_back(
            fmt::format("the camera does not end where it began, so it glides back in the last {:.2g} s",
                        plan.camera->return_seconds()));
    }
    Fitter fit(plan.notes);
    if (scene.view.mode != ViewMode::flat) {
        fit.rate(scene.view.turntable, 360 / seconds, "view.turntable", "°/s");
        if (scene.view.sway > 0) fit.period(scene.view.sway_period, seconds, "view.sway_period");
    }

    // A performance is left as it was played.
    if (plan.obstacle.empty()) {
        plan.obstacle = slow_motion(scene, length);
        if (plan.obstacle.empty()) fit_periods(scene, length, fit);
        double last_start = scene.rain.rate > 0 ? 0 : -infinity;
        for (const Source& source : scene.sources) {
            if (goes_on_for_ever(source, scene.tank.edges)) last_start = std::max(last_start, source.start);
        }
        plan.time = std::max(earliest, last_start + WaveKind(scene).crossing_time());
        if (scene.rain.rate > 0) {
            plan.obstacle = "it rains";
        } else if (last_start < 0) {
            plan.obstacle = "no source keeps its waves going";
        } else if (keeps_its_energy(scene)) {
            plan.obstacle = "a closed tank without damping never settles";
        } else if (plan.obstacle.empty()) {
            fit_step(scene, length);
        }
    }
    fit.finish();
    plan.scene = std::move(scene);
    return plan;
}

}  // namespace wavetank
