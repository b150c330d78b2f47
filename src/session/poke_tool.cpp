#include "session/poke_tool.hpp"

#include <algorithm>

#include "scene/schema/schema.hpp"
#include "scene/wave_kind.hpp"
#include "session/boats.hpp"

namespace wavetank {
namespace {

/// Drops a radius apart, at this share of a click's strength, add up to an even furrow.
constexpr double wake_strength = 0.25;
constexpr double bob_strength = 0.35;
/// In radii: half of the wavelength that a drop sends most strongly.
constexpr double bob_interval = 2.2;
constexpr double bob_delay = 2;  // intervals, so that an ordinary click is one drop
constexpr std::size_t most_pokes_per_frame = 4096;

double two_digits(double value) {
    const double unit = std::pow(10, std::floor(std::log10(value)) - 1);
    return std::round(value / unit) * unit;
}

}  // namespace

Finger Finger::suiting(const Scene& scene) {
    return {
        two_digits(0.019 * std::sqrt(scene.tank.size.x * scene.tank.size.y)),
        scene.view.range > 0 ? std::min(two_digits(9 * scene.view.range), any_amplitude.high) : usual_height(scene)};
}

const Schema<Finger>& finger_schema() {
    // clang-format off
    static const Schema<Finger> table{"finger", {
        {&Finger::radius, {.key = "radius", .label = "Radius", .unit = "m",
            .help = "The size of the dent that a click makes. It is never less than a cell.",
            .valid = positive, .slider = {0.03, 1}, .logarithmic = true}},
        {&Finger::strength, {.key = "strength", .label = "Strength", .unit = "m", .help = "The depth of that dent.",
            .valid = any_amplitude, .slider = {0.03, 20}, .logarithmic = true, .is_height = true}},
    }};
    // clang-format on
    return table;
}

void PokeTool::press(std::optional<Vec2> point) {
    if (point) marks_.push_back({*point, false, true});
    on_tank_ = point.has_value();
    pressed_ = true;
}

void PokeTool::drag(std::optional<Vec2> point) {
    if (!pressed_) return;
    if (point) marks_.push_back({*point, on_tank_, false});
    on_tank_ = point.has_value();
}

void PokeTool::release() {
    pressed_ = false;
}

std::vector<Poke> PokeTool::take(Finger finger, const Tank& tank, double from, double to) {
    const double sigma = std::max(finger.radius, tank.cell());
    std::vector<Poke> pokes;
    const auto drop = [&](Vec2 point, double share) {
        pokes.push_back(
            {.position = point, .radius = sigma, .amplitude = -share * finger.strength, .keep_level = true});
    };
    for (const Mark& mark : marks_) {
        if (mark.pressed) drop(mark.point, 1);
        if (mark.joined) {
            const double span = length(mark.point - last_);
            for (since_drop_ += span; since_drop_ >= sigma && span > 0 && pokes.size() < most_pokes_per_frame;) {
                since_drop_ -= sigma;
                drop(mark.point + (last_ - mark.point) * std::min(since_drop_ / span, 1.0), wake_strength);
            }
        } else {
            since_drop_ = 0;
        }
        last_ = mark.point;
    }
    marks_.clear();
    for (std::size_t n = 0; n < pokes.size(); ++n) {
        pokes[n].time = std::lerp(from, to, static_cast<double>(n) / static_cast<double>(pokes.size()));
    }

    // A finger that is held still bobs up and down.
    if (!pokes.empty() || !pressed_ || !on_tank_ || from < still_since_) {
        still_since_ = from;
        bobs_ = 0;
        return pokes;
    }
    const double interval = 0.5 / WaveKind(tank).frequency(2 * bob_interval * sigma);
    bobs_ = static_cast<int>(std::clamp((from - still_since_) / interval - bob_delay, 1.0 * bobs_, 1e9));
    while (pokes.size() < most_pokes_per_frame) {
        const double time = still_since_ + (bob_delay + bobs_ + 1) * interval;
        if (time > to) break;
        drop(last_, ++bobs_ % 2 == 0 ? bob_strength : -bob_strength);
        pokes.back().time = time;
    }
    return pokes;
}

}  // namespace wavetank
