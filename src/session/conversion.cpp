#include "session/conversion.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>
#include <utility>

#include "io/text.hpp"
#include "scene/files.hpp"
#include "scene/schema/check.hpp"
#include "scene/schema/defaults.hpp"
#include "scene/schema/setting.hpp"
#include "scene/theory.hpp"
#include "scene/wave_kind.hpp"
#include "session/boats.hpp"
#include "session/items.hpp"
#include "session/rescale.hpp"
#include "session/revise.hpp"
#include "session/shallows.hpp"
#include "session/snap.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Deep enough for a poke to spread into a train of rings. With media it is shallow enough for the typical wave to
/// feel the bed, or a slope would do nothing until its very top, and no water could be the faster.
double fitting_depth(const Scene& membrane, double wavelength) {
    const Tank& tank = membrane.tank;
    double depth = std::min(0.05 * std::sqrt(tank.size.x * tank.size.y), Shallows::most_cells * tank.cell());
    for (const Object& object : membrane.objects) {
        if (object.is_wall()) continue;
        const double least = std::min({object.index.varies() ? 1 : object.index.constant, object.end_index, 1.0});
        depth = std::min(depth, std::atanh(0.92 * least) * wavelength / (2 * pi));
    }
    return with_digits(depth, 2);
}

/// At the scale of light, no wave would get across a tank of real water.
bool is_too_small_for_water(const Tank& tank, double wavelength) {
    const WaveKind kind(tank);
    const double decay = 2 * tank.viscosity * std::pow(2 * pi / wavelength, 2);
    const double crossing = std::max(tank.size.x, tank.size.y) / kind.group_speed(kind.frequency(wavelength));
    return check(tank) || decay * crossing > 2;
}

Tank other_tank(const Scene& scene, double wavelength) {
    Tank tank = scene.tank;
    for (const Param<Tank>& param : schema<Tank>().params) {
        if (!param.info.wave.is_all()) param.copy({}, tank);
    }
    if (scene.tank.is_water()) {
        tank.wave = WaveType::membrane;
        tank.speed = with_digits(WaveKind(scene).frequency(wavelength) * wavelength, 3);
        return tank;
    }
    tank.wave = WaveType::water;
    tank.depth = {.constant = fitting_depth(scene, wavelength)};
    if (is_too_small_for_water(tank, wavelength)) tank.surface_tension = tank.viscosity = 0;
    return tank;
}

/// Turns the values of a membrane's settings into those of water, or back.
class Converter {
public:
    explicit Converter(const Scene& scene)
        : wavelength_(typical_wavelength(scene)),
          tank_(other_tank(scene, wavelength_)),
          from_(scene),
          to_(tank_),
          shallows_(tank_.is_water() ? Scene{.tank = tank_} : scene, wavelength_),
          old_tank_(scene.tank),
          pace_(tank_.is_water() ? with_digits(from_.frequency(wavelength_) / to_.frequency(wavelength_), 3) : 1) {}

    [[nodiscard]] const Tank& tank() const { return tank_; }
    [[nodiscard]] const Shallows& shallows() const { return shallows_; }

    template <class T>
    void retime(T& item) const {
        for (const Param<T>& param : schema<T>().params) {
            if (!param.info.wave.is_all() || !param.applies(item)) continue;
            const Value old = param.get(item);
            const Value value = retimed(old, param.info);
            T changed = item;
            if (value != old) param.set(changed, value);
            param.copy(changed, item);  // a frequency would clear the wavelength that it follows
        }
    }

    /// The key that stands for a setting in the other kind, if any does.
    [[nodiscard]] static std::optional<std::string> key_for(const SettingId& id, bool slider) {
        if (id.param->wave.is_all()) return id.text();
        const std::string_view key = id.param->key;
        std::string other;
        if (id.table == "object") {
            if (!key.ends_with("index") && !key.ends_with("depth")) return std::nullopt;
            other = std::string(key.starts_with("end_") ? "end_" : "") + (key.ends_with("index") ? "depth" : "index");
        } else if (key == "speed") {
            // Gravity changes the speed of every wave, as the membrane's speed does. Depth is the one to play with.
            other = slider ? "depth" : "gravity";
        } else if (key == "depth" || (key == "gravity" && !slider)) {
            other = "speed";
        }
        if (other.empty()) return std::nullopt;
        return SettingKey{std::string(id.table), id.item, other}.text();
    }

    /// The value that a change gives to that key.
    [[nodiscard]] Value value_for(const SettingId& id, const Value& value) const {
        if (id.param->wave.is_all()) return retimed(value, *id.param);
        Distribution given;
        decode(value, {.key = id.param->key, .valid = any_number}, given);
        if (id.table == "object")
            return encode(tank_.is_water() ? shallows_.depth_for(given) : shallows_.index_for(given));
        if (given.varies()) return Value::of(tank_.speed);
        double number = tank_.speed / shallows_.index_for(given).constant;
        if (id.param->key == "speed") number = tank_.gravity * std::pow(given.constant / old_tank_.speed, 2);
        if (id.param->key == "gravity") number = tank_.speed * std::sqrt(given.constant / old_tank_.gravity);
        return Value::of(with_digits(number, 4));
    }

private:
    [[nodiscard]] double factor(const ParamInfo& info) const {
        if (info.by_clock || info.key == "sample_rate") return 1;
        if (info.unit == "s" || info.key == "time_scale") return pace_;
        return info.unit.ends_with("/s") || info.unit == "per s" || info.key == "playback" ? 1 / pace_ : 1;
    }

    [[nodiscard]] Value retimed(Value value, const ParamInfo& info) const {
        if (info.of_music) return value;
        const bool tone = info.key.ends_with("frequency");
        if (info.key == "formula" && pace_ != 1) return Value::of(with_variables_divided(value.text, "t", pace_));
        if (!tone && factor(info) == 1) return value;
        for (Value& part : value.items) part = retimed(std::move(part), info);
        if (const auto number = value.as_number(); number && std::isfinite(*number) && (!tone || *number > 0)) {
            // Times keep their digits, so that events keep their order.
            const double wanted = tone ? with_digits(to_.frequency(from_.wavelength(*number)), 4)
                                       : with_digits(*number * factor(info), factor(info) == pace_ ? 12 : 4);
            return Value::of(std::clamp(wanted, info.valid.low, info.valid.high));
        }
        if (info.kind == ParamKind::distribution && value.type == Value::Type::text && value.key != "file")
            value.text = fmt::format("({})/{}", value.text, pace_);
        return value;
    }

    double wavelength_;
    Tank tank_;
    WaveKind from_;
    WaveKind to_;
    Shallows shallows_;
    Tank old_tank_;
    double pace_;
};

void convert_media(const Converter& converter, const Scene& old, Converted& result) {
    Scene& scene = result.scene;
    bool maps = !old.tank.depth.file.empty();
    for (Object& object : scene.objects) {
        maps = maps || (!object.is_wall() && !(old.tank.is_water() ? object.depth : object.index).file.empty());
        scene.tank.is_water() ? converter.shallows().flood(object) : converter.shallows().drain(object);
    }
    if (maps) result.set_aside("Maps from files are set aside.");
    const bool dry = !old.tank.depth.varies() && old.tank.depth.constant <= 0;
    if (!old.tank.is_water() || (old.tank.depth.formula.empty() && !dry)) return;
    // It reaches far enough to cover the absorbing layers too.
    add_items(scene, {Object{.name = "bed",
                             .shape = Shape::rectangle,
                             .center = scene.tank.size / 2,
                             .size = scene.tank.size * 2,
                             .material = dry ? Material::free : Material::medium,
                             .index = dry ? Object{}.index : converter.shallows().index_for(old.tank.depth)}});
    std::ranges::rotate(scene.objects, scene.objects.end() - 1);
}

std::optional<Slider> converted_slider(const Converter& converter, const Scene& old, Slider slider) {
    const SettingId id = resolve(old, slider.key);
    const std::optional<std::string> key = Converter::key_for(id, true);
    if (!key) return std::nullopt;
    if (!id.param->wave.is_all() && id.table == "tank") return Slider{*key};
    if (slider.range.x < slider.range.y) {
        const auto end = [&](double value) { return converter.value_for(id, Value::of(value)).number; };
        const auto [low, high] = std::minmax({end(slider.range.x), end(slider.range.y)});
        slider.range = {low, high};
    }
    if (id.param->wave.is_all()) return slider;
    const std::string_view word = old.tank.is_water() ? "depth" : "index";
    const std::string other = old.tank.is_water() ? "index" : "depth";
    slider.key = *key;
    if (const std::size_t at = slider.label.find(word); at != std::string::npos) {
        slider.label.replace(at, word.size(), other);
    } else {
        slider.label = id.item + " " + other;
        slider.label[0] = static_cast<char>(std::toupper(static_cast<unsigned char>(slider.label[0])));
    }
    return slider;
}

void convert_script(const Converter& converter, const Scene& old, Converted& result) {
    Scene& scene = result.scene;
    scene.sliders.clear();
    for (const Slider& slider : old.sliders) {
        if (auto other = converted_slider(converter, old, slider)) scene.sliders.push_back(std::move(*other));
    }
    for (Poke& poke : scene.pokes) converter.retime(poke);
    scene.changes.clear();
    for (Change change : old.changes) {
        const SettingId id = resolve(old, change.key);
        const std::optional<std::string> key = Converter::key_for(id, false);
        if (!key) continue;
        converter.retime(change);
        change.key = *key;
        change.value = converter.value_for(id, change.value);
        scene.changes.push_back(std::move(change));
    }
    prune(scene.pokes, scene.changes, scene);
    if (scene.changes.size() < old.changes.size()) result.set_aside("Some of the scene's changes are set aside.");
}

/// Whether the call whose bracket opens `text` has a second argument.
bool gives_depth(std::string_view text) {
    int open = 0;
    for (const char letter : text) {
        if (letter == '(') ++open;
        if (letter == ')' && --open == 0) break;
        if (letter == ',' && open == 1) return true;
    }
    return false;
}

/// Only a formula that asks for its waves' speeds in the tank's own depth, or gives a source's own frequency, holds for
/// both kinds.
bool holds_for_both(const std::string& formula, Theory::Over over, const Scene& scene) {
    const std::string text = lower(formula);
    bool asks = false;
    for (const std::string_view call : {"_speed(", "wavelength(", "frequency("}) {
        for (std::size_t at = text.find(call); at != std::string::npos; at = text.find(call, at + 1)) {
            if (gives_depth(std::string_view(text).substr(at))) return false;
            asks = true;
        }
    }
    if (!asks && (over != Theory::Over::nothing || text.find(".frequency") == std::string::npos)) return false;
    try {
        const Theory checked(formula, over, scene);
        return true;
    } catch (const InputError&) {
        return false;
    }
}

void convert_predictions(Converted& result) {
    Scene& scene = result.scene;
    bool lost = false;
    const auto sift = [&](std::string& formula, Theory::Over over) {
        if (formula.empty() || holds_for_both(formula, over, scene)) return;
        formula.clear();
        lost = true;
    };
    const auto sift_all = [&](std::vector<std::string>& formulas) {
        for (std::string& formula : formulas) sift(formula, Theory::Over::nothing);
        std::erase(formulas, "");
    };
    for (Probe& probe : scene.probes) {
        sift(probe.predicted_displacement, Theory::Over::time);
        sift_all(probe.predicted_frequencies);
    }
    for (Screen& screen : scene.screens) {
        if (screen.predicted_intensity.find("slits(") != std::string::npos && screen.fit_height)
            screen.predicted_intensity = slits_prediction(scene, screen).value_or(screen.predicted_intensity);
        sift(screen.predicted_intensity, Theory::Over::line);
        sift(screen.predicted_displacement, Theory::Over::line_and_time);
        sift_all(screen.predicted_peaks);
        screen = normalized(screen);
    }
    if (lost) result.set_aside("Predictions for the other kind of wave are set aside.");
}

/// What follows a change of kind was written for the kind that it leads to.
void drop_changes_of_kind(Scene& scene) {
    double first = infinity;
    for (const Change& change : scene.changes) {
        if (same_setting(scene, change.key, "tank.wave")) first = std::min(first, change.time);
    }
    std::erase_if(scene.changes, [&](const Change& change) { return change.time >= first; });
}

/// Depths are worked out from indices.
void speeds_to_indices(Scene& scene) {
    for (Object& object : scene.objects) {
        const Distribution speed = std::exchange(object.speed, {});
        if (speed.constant > 0) object.index = {std::clamp(scene.tank.speed / speed.constant, min_index, max_index)};
        if (!speed.formula.empty()) object.index = {.formula = fmt::format("{}/({})", scene.tank.speed, speed.formula)};
        if (!speed.file.empty()) object.index = speed;  // to be set aside, as any map is
    }
}

/// From a membrane to water, or back.
Converted across_shore(Scene scene) {
    speeds_to_indices(scene);
    const Scene old = scene;
    const Converter converter(old);
    Converted result{std::move(scene)};
    Scene& next = result.scene;
    next.tank = converter.tank();
    if (next.tank.is_water() && next.tank.surface_tension == 0)
        result.set_aside("Surface tension and viscosity are off, as they would swamp waves this small.");
    for_each_table([&](auto table) { converter.retime(next.*table); });
    for (Object& object : next.objects) converter.retime(object);
    for (Source& source : next.sources) converter.retime(source);
    for (Probe& probe : next.probes) converter.retime(probe);
    tune_sources(next);
    convert_media(converter, old, result);
    convert_script(converter, old, result);
    convert_predictions(result);
    forget_unused_files(next);
    return result;
}

/// Light is given a wavelength that can be seen, and gives the other kinds one of half a metre.
Scaling scaling_to(const Scene& scene, WaveType wave) {
    const Tank& tank = scene.tank;
    const auto tuned = std::ranges::find_if(scene.sources, &Source::has_frequency);
    const double wavelength =
        tuned != scene.sources.end() ? tank.speed / tuned->frequency : std::max(tank.size.x, tank.size.y) / 24;
    Scaling scaling;
    if (wave == WaveType::light) scaling.length = with_digits(500e-9 / wavelength, 2);
    if (tank.is_light()) scaling.length = with_digits(0.5 / wavelength, 2);
    const bool keeps_speed = wave == WaveType::membrane && tank.is_sound();
    scaling.time = scaling.length * (keeps_speed ? 1 : tank.speed / defaults_in<Tank>({.wave = wave}).speed);
    const double height = usual_height(scene);
    if (height < 0.05 || height > 20) scaling.height = 1 / round_number(height);
    return scaling;
}

/// Between the kinds whose waves all have one speed.
Converted across_scales(const Scene& scene, WaveType wave) {
    Converted result = rescaled(scene, scaling_to(scene, wave), wave);
    Tank& tank = result.scene.tank;
    View& view = result.scene.view;
    if (wave != WaveType::membrane) tank.speed = defaults_in<Tank>(tank).speed;  // to the last digit
    tune_sources(result.scene);
    if (wave != WaveType::membrane && view.mode == ViewMode::water) view.mode = ViewMode::flat;
    const Look look = defaults_in<View>(tank).look;
    if (tank.is_light() || view.look == defaults_in<View>(scene.tank).look) {
        view.look = look;
        apply_look(view);
        view.bloom = defaults_in<View>(tank).bloom;
    }
    return result;
}

}  // namespace

Converted converted(Scene scene, WaveType wave) {
    drop_changes_of_kind(scene);
    Converted result{std::move(scene)};
    while (result.scene.tank.wave != wave) {
        // Water goes to and from the other kinds by way of a membrane.
        const Tank& tank = result.scene.tank;
        const bool shore = tank.is_water() || (wave == WaveType::water && tank.wave == WaveType::membrane);
        const WaveType next = wave == WaveType::water ? WaveType::membrane : wave;
        Converted step = shore ? across_shore(result.scene) : across_scales(result.scene, next);
        result.scene = std::move(step.scene);
        result.set_aside(step.losses);
    }
    return result;
}

}  // namespace wavetank
