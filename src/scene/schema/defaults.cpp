#include "scene/schema/defaults.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "scene/wave_kind.hpp"

namespace wavetank {

TankScale TankScale::of(const Tank& tank) {
    if (tank.wave == WaveType::membrane) return {};
    const double length = WaveKind::usual_wavelength(tank);
    return {length, 1 / WaveKind(tank).frequency(length), tank.is_water() ? length / 50 : 1};
}

double TankScale::factor(const ParamInfo& info) const {
    if (info.of_music) return 1;
    if (info.unit == "m") return info.is_height ? height : length;
    if (info.unit == "m/s") return (info.is_height ? height : length) / time;
    if (info.unit == "s") return time;
    if (info.unit == "Hz" || info.unit == "per s" || info.unit == "°/s") return 1 / time;
    return info.unit == "per m" ? 1 / length : 1;
}

Value scaled_value(Value value, const ParamInfo& info, double factor) {
    if (value.type == Value::Type::number && std::isfinite(value.number))
        value.number = std::clamp(value.number * factor, info.valid.low, info.valid.high);
    if (value.type != Value::Type::list) return value;
    for (Value& part : value.items) part = scaled_value(std::move(part), info, factor);
    return value;
}

Tank defaults_in(const Tank& tank, Tank plain) {
    if (tank.wave == WaveType::water) plain.depth.constant = WaveKind::default_depth(tank);
    if (tank.is_light()) plain.speed = 299'792'458;
    if (tank.is_sound()) {
        plain.speed = 343;
        plain.density = 1.2;
    }
    return plain;
}

View defaults_in(const Tank& tank, View plain) {
    const double period = TankScale::of(tank).time;
    // It runs in real time, unless that is too fast or too slow to watch.
    if (period < 0.1 || period > 10) plain.time_scale = period;
    plain.poster_time *= period;
    if (tank.is_sound() || tank.is_light()) {
        plain.mode = ViewMode::flat;
        plain.look = tank.is_light() ? Look::laser : Look::neon;
        apply_look(plain);
        plain.bloom = 0;  // values are read from this view by their colours
    }
    return plain;
}

Object defaults_in(const Tank& tank, Object plain) {
    if (tank.wave == WaveType::membrane) return plain;
    plain = scaled_item(std::move(plain), TankScale::of(tank));
    if (!tank.is_light()) plain.material = Material::free;
    plain.depth = tank.is_water() ? tank.depth : Object{}.depth;
    plain.end_depth = 0;
    return plain;
}

Distribution depth_for_index(const Tank& tank, const Distribution& index) {
    if (index.formula.empty() && (index.varies() || index.constant == 1)) return tank.depth;
    const double plain = tank.depth.varies() ? WaveKind::default_depth(tank) : tank.depth.constant;
    if (index.formula.empty() && tank.depth.formula.empty())
        return {.constant = plain / (index.constant * index.constant)};
    const auto text = [](const Distribution& given, double constant) {
        return given.formula.empty() ? fmt::format("{}", constant) : given.formula;
    };
    return {.formula = fmt::format("({}) / ({})^2", text(tank.depth, plain), text(index, index.constant)),
            .where = index.formula.empty() ? tank.depth.where : index.where};
}

double depth_for_index(const Tank& tank, double index) {
    return (tank.depth.varies() ? WaveKind::default_depth(tank) : tank.depth.constant) / (index * index);
}

void follow_kind(Tank& tank, WaveType was) {
    const Tank before = defaults_in<Tank>({.wave = was});
    const Tank after = defaults_in<Tank>(tank);
    if (tank.speed == before.speed) tank.speed = after.speed;
    if (tank.density == before.density) tank.density = after.density;
}

void flood_scene(Scene& scene) {
    if (scene.tank.depth == Tank{}.depth) scene.tank.depth = {.constant = WaveKind::default_depth(scene.tank)};
    for (Object& object : scene.objects) {
        if (object.is_wall() || object.depth != Object{}.depth) continue;
        object.depth = depth_for_index(scene.tank, object.index);
        if (object.grading != Grading::none) object.end_depth = depth_for_index(scene.tank, object.end_index);
    }
}

void tune_sources(Scene& scene) {
    for (Source& source : scene.sources) {
        if (source.wavelength == 0) continue;
        source.frequency = std::clamp(WaveKind(scene.tank).frequency(source.wavelength), positive.low, positive.high);
    }
}

}  // namespace wavetank
