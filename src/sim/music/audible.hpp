#pragma once

#include "base/vec2.hpp"

namespace wavetank {

/// Music as sources hear it. Bands are in hertz, times in seconds of the music, and results from 0 to 1.
class Audible {
public:
    Audible() = default;
    Audible(const Audible&) = delete;
    Audible& operator=(const Audible&) = delete;
    virtual ~Audible() = default;

    [[nodiscard]] virtual double loudness(Vec2 band, double time) const = 0;
    /// The strongest beat at or after `from` and before `to`, or 0.
    [[nodiscard]] virtual double beat(Vec2 band, double from, double to) const = 0;
};

}  // namespace wavetank
