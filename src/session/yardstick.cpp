#include "session/yardstick.hpp"

#include "scene/schema/defaults.hpp"
#include "scene/wave_kind.hpp"
#include "session/boats.hpp"
#include "session/shallows.hpp"
#include "session/snap.hpp"

namespace wavetank {
namespace {

constexpr Range visible_light{380e-9, 750e-9};

/// Ordinary scenes share one set of sliders.
double round_factor(double factor) {
    return factor > 0.3 && factor < 5 ? 1 : round_number(factor);
}

double usual_speed(const WaveKind& waves, const Tank& tank) {
    const double wavelength = WaveKind::usual_wavelength(tank);
    return waves.frequency(wavelength) * wavelength;
}

/// A slider for a length or an angle whose descriptor has none.
void add_slider(ParamInfo& info) {
    if (info.unit == "°") info.slider = {-180, 180};
    if (info.unit != "m" || info.valid.low < 0 || info.is_height) return;
    info.slider = {0.05, 5};
    info.logarithmic = true;
}

}  // namespace

Yardstick Yardstick::of(const Scene& scene) {
    const Tank& tank = scene.tank;
    const auto rounded = tank.wave == WaveType::membrane ? round_factor : round_number;
    return {.wave = tank.wave,
            .length = rounded(WaveKind::usual_wavelength(tank)),
            .speed = rounded(usual_speed(WaveKind(tank), tank)),
            .height = rounded(usual_height(scene)),
            .depth = tank.is_water() ? Shallows(scene).open_depth() : 0,
            .finger = Finger::suiting(scene)};
}

bool Yardstick::suits(const Tank& tank) const {
    const auto in_reach = [](double ratio) { return ratio > 0.099 && ratio < 10.1; };
    return tank.wave == wave && in_reach(WaveKind::usual_wavelength(tank) / length) &&
           in_reach(usual_speed(WaveKind(tank), tank) / speed);
}

ParamInfo Yardstick::fitted(ParamInfo info) const {
    if (info.kind == ParamKind::number && info.slider.high == infinity) add_slider(info);
    if (info.slider.high == infinity || info.by_clock) return for_kind(std::move(info), wave);
    const TankScale scale{length, length / speed, height};
    const double factor = round_number(info.key == "time_scale" ? scale.time : scale.factor(info));
    info.slider = {tidy(info.slider.low * factor), tidy(info.slider.high * factor)};
    if (wave == WaveType::water && info.unit == "m" && (info.key.ends_with("depth") || info.key == "surf")) {
        // An ocean is far shallower for its width than a dish is. A slider from 0 is one for shallows.
        info.slider = info.slider.low > 0 ? Range{with_digits(depth / 30, 1), with_digits(6 * depth, 1)}
                                          : Range{0, with_digits(2 * depth, 1)};
        info.logarithmic = true;
    }
    if (wave == WaveType::sound && info.key == "density" && info.kind == ParamKind::number) info.slider = {0.1, 2e4};
    const bool shows_colours = length >= 1e-7 && length <= 2e-5;
    if (wave == WaveType::light && info.key == "wavelength" && shows_colours) {
        info.slider = visible_light;
        info.logarithmic = false;
    }
    return for_kind(std::move(info), wave);
}

std::optional<double> better_pace(const Scene& scene) {
    // In seconds on the screen, for a wave to cross the tank. No slider takes an ordinary scene beyond these.
    constexpr Range watchable{0.25, 300};
    constexpr double comfortable = 10;
    const double crossing = WaveKind(scene).crossing_time();
    const double seen = crossing / scene.view.time_scale;
    if (seen >= watchable.low && seen <= watchable.high) return std::nullopt;
    return std::clamp(round_number(crossing / comfortable), positive.low, positive.high);
}

}  // namespace wavetank
