#pragma once

#include <optional>

#include "scene/schema/param.hpp"
#include "session/poke_tool.hpp"

namespace wavetank {

/// The scale of a scene, which sliders and tools follow. All its factors are 1 for a membrane of 10 m at 1 m/s.
struct Yardstick {
    WaveType wave = WaveType::membrane;
    double length = 1;
    double speed = 1;
    double height = 1;
    double depth = 0;  ///< of open water
    Finger finger;

    static Yardstick of(const Scene& scene);

    bool operator==(const Yardstick&) const = default;
    /// Whether the tank is still within the reach of the sliders for its size and speed.
    [[nodiscard]] bool suits(const Tank& tank) const;
    /// The descriptor with the unit of this kind of wave, and a slider of this scale.
    [[nodiscard]] ParamInfo fitted(ParamInfo info) const;
};

/// A time scale at which the waves can be watched, if the scene's own is far too fast or too slow for that.
std::optional<double> better_pace(const Scene& scene);

}  // namespace wavetank
