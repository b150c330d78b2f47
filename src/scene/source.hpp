#pragma once

#include <string>

#include "base/vec2.hpp"
#include "scene/where.hpp"

namespace wavetank {

enum class SourceShape { point, line };
enum class Signal { sine, ricker, packet, chirp, formula };
enum class Motion { straight, shuttle, orbit };

struct Source {
    std::string name;
    SourceShape shape = SourceShape::point;
    Vec2 position;
    Vec2 from;
    Vec2 to;
    double taper = 0;
    double steer = 0;
    Signal signal = Signal::sine;
    double frequency = 1;
    double amplitude = 1;
    double phase = 0;
    double cycles = 5;
    double end_frequency = 2;
    double duration = 5;
    std::string formula;
    double start = 0;
    double stop = infinity;
    double repeat = 0;
    Motion motion = Motion::straight;
    Vec2 velocity;
    Vec2 travel{1, 0};
    Vec2 center;
    double period = 10;
    bool clockwise = false;
    Where where;

    bool operator==(const Source&) const = default;
    /// Whether the signal is an envelope on a sine wave, which has a phase to shift.
    [[nodiscard]] bool has_carrier() const { return signal != Signal::ricker && signal != Signal::formula; }
    [[nodiscard]] bool moves() const { return motion != Motion::straight || velocity != Vec2{}; }
};

}  // namespace wavetank
