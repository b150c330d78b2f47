#include "session/rescale.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "scene/schema/defaults.hpp"
#include "scene/schema/setting.hpp"
#include "scene/theory.hpp"
#include "scene/wave_kind.hpp"
#include "session/snap.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

double factor_for(const ParamInfo& info, Scaling scaling) {
    // These go by the viewer's clock, or describe a file.
    if (info.by_clock || info.key == "sample_rate" || info.key == "time_unit") return 1;
    if (info.key == "time_scale") return scaling.time;
    if (info.key == "playback") return 1 / scaling.time;
    return TankScale{scaling.length, scaling.time, scaling.height}.factor(info);
}

Value tidied(Value value) {
    value.number = tidy(value.number);
    for (Value& item : value.items) item = tidied(std::move(item));
    return value;
}

Value rescaled_value(const Value& value, const ParamInfo& info, Scaling scaling) {
    if (info.of_music) return value;
    if (info.key == "formula") return Value::of(with_variables_divided(value.text, "t", scaling.time));
    const double factor = factor_for(info, scaling);
    if (info.kind != ParamKind::distribution || value.type == Value::Type::number)
        return factor == 1 ? value : tidied(scaled_value(value, info, factor));
    Distribution spread;
    decode(value, info, spread);
    spread.constant *= factor;
    if (!spread.file.empty()) spread.map.scale = tidy(spread.map.scale * factor);
    if (!spread.formula.empty()) {
        spread.formula = with_variables_divided(spread.formula, "xy", scaling.length);
        if (factor != 1) spread.formula = fmt::format("{} * ({})", tidy(factor), spread.formula);
    }
    return encode(spread);
}

/// Keys that are not for the new kind of wave go back to their defaults. Returns whether one had another value.
template <class T>
bool rescale_item(T& item, Scaling scaling, WaveType wave) {
    const T old = item;
    bool lost = false;
    for (const Param<T>& param : schema<T>().params) {
        if (!param.applies(old)) continue;
        const Value before = param.get(old);
        T changed;
        if (param.info.wave.has(wave)) {
            const Value after = rescaled_value(before, param.info, scaling);
            if (after == before) continue;
            param.set(changed, after);
        } else {
            lost = lost || before != param.get(changed);
        }
        param.copy(changed, item);  // to set a frequency would clear the wavelength that it follows
    }
    return lost;
}

void rescale_script(const Scene& old, Scene& scene, Scaling scaling) {
    const WaveType wave = scene.tank.wave;
    const auto foreign = [&](const auto& entry) { return !resolve(old, entry.key).param->wave.has(wave); };
    std::erase_if(scene.sliders, foreign);
    std::erase_if(scene.changes, foreign);
    for (Slider& slider : scene.sliders) {
        const double factor = factor_for(*resolve(old, slider.key).param, scaling);
        slider.range = {tidy(slider.range.x * factor), tidy(slider.range.y * factor)};
    }
    for (Poke& poke : scene.pokes) rescale_item(poke, scaling, wave);
    for (Change& change : scene.changes) {
        rescale_item(change, scaling, wave);
        change.value = rescaled_value(change.value, *resolve(old, change.key).param, scaling);
    }
}

/// Sets aside each prediction that does not give the rescaled scene the rescaled values.
class PredictionCheck {
public:
    PredictionCheck(const Scene& old, Scene scene, Scaling scaling)
        : old_(old), scene_(std::move(scene)), scaling_(scaling) {
        // A formula should not fail only because the liquid has kept its properties.
        scene_.tank.surface_tension *= std::pow(scaling.length, 3) / std::pow(scaling.time, 2);
        scene_.tank.viscosity *= std::pow(scaling.length, 2) / scaling.time;
    }

    [[nodiscard]] bool lost() const { return lost_; }

    /// `from` and `to` are the instrument's ends in the old scene. A `factor` of 0 stands for any.
    void sift(std::string& formula, Theory::Over over, Vec2 from, Vec2 to, double factor) {
        if (formula.empty() || follows(formula, over, from, to, factor)) return;
        formula.clear();
        lost_ = true;
    }

    void sift(std::vector<std::string>& formulas, double factor) {
        for (std::string& formula : formulas) sift(formula, Theory::Over::nothing, {}, {}, factor);
        std::erase(formulas, "");
    }

private:
    [[nodiscard]] bool follows(const std::string& formula, Theory::Over over, Vec2 from, Vec2 to, double factor) const {
        constexpr std::array shares{0.07, 0.23, 0.41, 0.53, 0.67, 0.94};
        std::vector<Vec2> values;  // before and after
        try {
            const Theory before(formula, over, old_);
            const Theory after(formula, over, scene_);
            for (const double share : shares) {
                const double s = (share - 0.5) * length(to - from);
                const Vec2 point = from + (to - from) * share;
                const double time = share * old_.view.poster_time;
                const Vec2 pair{before(s, point, time),
                                after(s * scaling_.length, point * scaling_.length, time * scaling_.time)};
                if (std::isfinite(pair.x)) values.push_back(pair);
            }
        } catch (const InputError&) {
            return false;
        }
        if (values.empty()) return true;
        const Vec2 largest = std::ranges::max(values, {}, [](Vec2 pair) { return std::abs(pair.x); });
        if (factor == 0) factor = largest.x != 0 ? largest.y / largest.x : 1;
        return std::ranges::all_of(values, [&](Vec2 pair) {
            return std::abs(pair.y - factor * pair.x) <= 1e-4 * std::abs(factor * largest.x);
        });
    }

    const Scene& old_;
    Scene scene_;
    Scaling scaling_;
    bool lost_ = false;
};

/// Returns whether any was set aside.
bool sift_predictions(const Scene& old, Scene& scene, Scaling scaling) {
    using enum Theory::Over;
    PredictionCheck check(old, scene, scaling);
    for (std::size_t n = 0; n < scene.probes.size(); ++n) {
        const Vec2 place = old.probes[n].position;
        check.sift(scene.probes[n].predicted_displacement, time, place, place, scaling.height);
        check.sift(scene.probes[n].predicted_frequencies, 1 / scaling.time);
    }
    for (std::size_t n = 0; n < scene.screens.size(); ++n) {
        Screen& screen = scene.screens[n];
        const Screen& was = old.screens[n];
        const double squared = screen.fit_height ? 0 : scaling.height * scaling.height;
        check.sift(screen.predicted_intensity, line, was.from, was.to, squared);
        check.sift(screen.predicted_displacement, line_and_time, was.from, was.to, scaling.height);
        check.sift(screen.predicted_peaks, scaling.length);
    }
    return check.lost();
}

}  // namespace

std::string with_variables_divided(std::string_view formula, std::string_view letters, double divisor) {
    if (divisor == 1) return std::string(formula);
    const auto in_word = [&](std::size_t at) {
        return at < formula.size() && (std::isalnum(static_cast<unsigned char>(formula[at])) != 0);
    };
    std::string result;
    for (std::size_t n = 0; n < formula.size(); ++n) {
        const auto letter = static_cast<char>(std::tolower(static_cast<unsigned char>(formula[n])));
        const bool alone = (n == 0 || !in_word(n - 1)) && !in_word(n + 1);
        const bool variable = alone && letters.find(letter) != std::string_view::npos;
        result += variable ? fmt::format("({}/{})", letter, tidy(divisor)) : std::string(1, formula[n]);
    }
    return result;
}

Converted rescaled(const Scene& scene, Scaling scaling, WaveType wave) {
    Converted result{scene};
    Scene& next = result.scene;
    for_each_table([&](auto table) { rescale_item(next.*table, scaling, wave); });
    next.tank.wave = wave;
    if (!scene.tank.is_sound() && next.tank.is_sound()) next.tank.density = defaults_in<Tank>(next.tank).density;
    bool lost = false;
    for_each_item_list([&](auto list) {
        for (auto& item : next.*list) lost = rescale_item(item, scaling, wave) || lost;
    });
    if (lost && scene.tank.is_sound()) result.set_aside("Only sound feels the density of a medium.");
    tune_sources(next);
    rescale_script(scene, next, scaling);
    if (sift_predictions(scene, next, scaling)) result.set_aside("Predictions that no longer hold are set aside.");
    return result;
}

Converted resized(const Scene& scene, double factor) {
    const Tank& tank = scene.tank;
    // Under the same gravity, times in water go as the root of lengths.
    const Scaling scaling{factor, tank.is_water() ? std::sqrt(factor) : factor,
                          tank.is_sound() || tank.is_light() ? 1 : factor};
    Converted result = rescaled(scene, scaling, tank.wave);
    if (!tank.is_water() || tank.surface_tension == 0) return result;
    // Surface tension breaks that rule, and it is the wavelengths that should keep their proportion.
    const WaveKind before(scene);
    const WaveKind after(result.scene);
    for (std::size_t n = 0; n < scene.sources.size(); ++n) {
        const Source& old = scene.sources[n];
        if (!old.has_frequency() || old.wavelength > 0) continue;
        result.scene.sources[n].frequency = with_digits(after.frequency(factor * before.wavelength(old.frequency)), 6);
    }
    return result;
}

}  // namespace wavetank
