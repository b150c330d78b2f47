#pragma once

#include "scene/schema/schema.hpp"

// The defaults for water, sound and light follow the tank's size and speed. Those of a membrane are the structs'
// initialisers.
namespace wavetank {

/// What stands for a membrane's metre, its second and its amplitude of 1. All three are 1 on a membrane.
struct TankScale {
    double length = 1;  ///< WaveKind::usual_wavelength()
    double time = 1;    ///< the period of that wave
    double height = 1;  ///< in water a fiftieth of its length; else 1 Pa or 1 V/m

    static TankScale of(const Tank& tank);

    /// What a setting's value is multiplied by, going by its unit.
    [[nodiscard]] double factor(const ParamInfo& info) const;
};

/// The defaults of the tank's own keys, given its kind of wave and its size.
Tank defaults_in(const Tank& tank, Tank plain);
View defaults_in(const Tank& tank, View plain);
Object defaults_in(const Tank& tank, Object plain);

/// A number or a pair times `factor`, kept within what the setting allows. Any other value comes back as it is.
Value scaled_value(Value value, const ParamInfo& info, double factor);

template <class T>
T scaled_item(T item, const TankScale& scale) {
    for (const Param<T>& param : schema<T>().params) {
        const double factor = scale.factor(param.info);
        if (factor != 1 && !param.is_preset()) param.set(item, scaled_value(param.get(item), param.info, factor));
    }
    if constexpr (std::is_same_v<T, Source>)
        item.frequency = std::clamp(item.frequency / scale.time, positive.low, positive.high);
    return item;
}

template <class T>
T defaults_in(const Tank& tank, T plain) {
    return tank.wave == WaveType::membrane ? plain : scaled_item(std::move(plain), TankScale::of(tank));
}

/// What a table of a scene file starts from.
template <class T>
T defaults_in(const Tank& tank) {
    return defaults_in(tank, T{});
}

/// Keys that an edit brings into play, and that have no value of their own, start from the defaults of this tank.
template <class T>
void start_new_keys(const T& before, T& after, const Tank& tank) {
    static const T plain{};
    std::optional<T> defaults;
    for (const Param<T>& param : schema<T>().params) {
        if (tank.wave == WaveType::membrane || param.applies(before) || !param.applies(after, tank.wave) ||
            param.get(after) != param.get(plain))
            continue;
        param.copy(defaults ? *defaults : defaults.emplace(defaults_in<T>(tank)), after);
    }
}

/// The depth at which long waves are as much slower as a membrane's are in the medium.
Distribution depth_for_index(const Tank& tank, const Distribution& index);
double depth_for_index(const Tank& tank, double index);

/// Moves the speed and the density of a tank that has just changed its kind to the new kind's defaults, unless they
/// had values of their own.
void follow_kind(Tank& tank, WaveType was);

/// Gives a scene that has just become water the default depth, and its media the depths that their indices stand for.
/// Depths that it had when it was last water are kept.
void flood_scene(Scene& scene);

/// Gives each source that has a wavelength the frequency of that wave in the tank's own medium. Where the depth
/// varies, the simulation refines it.
void tune_sources(Scene& scene);

}  // namespace wavetank
