#pragma once

#include <span>
#include <string_view>

#include "scene/scene.hpp"

namespace wavetank {

/// A common material, at room temperature. Sound has a speed and a density in it, and light an index.
struct Substance {
    std::string_view name;
    double speed = 0;    ///< m/s; in a solid, of pressure waves
    double density = 0;  ///< kg/m³
    double index = 0;    ///< of yellow light
};

/// Those that suit a kind of wave, from the slowest sound or the fastest light. A membrane and water have none.
std::span<const Substance> substances_for(WaveType wave);

/// The medium with that substance's values, which then stand in the scene as plain numbers.
Object made_of(Object medium, const Substance& substance, const Tank& tank);

/// The substance whose values a medium has, if any.
const Substance* substance_of(const Object& medium, const Tank& tank);

}  // namespace wavetank
