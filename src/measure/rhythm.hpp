#pragma once

#include "scene/scene.hpp"

namespace wavetank {

/// The time scales of a scene's sources, which say how long a measurement must look.
struct Rhythm {
    double period = 0;     ///< seconds in which the sources repeat or beat; else to cross half the longer side
    double highest = 0;    ///< the highest frequency sent, in Hz; 0 if it is unknown
    bool lasting = false;  ///< some source goes on for ever
    bool periodic = false;
    bool pure = false;  ///< all sources are sines of one frequency

    static Rhythm of(const Scene& scene);
};

/// How many times as many steps a short wave's period takes as on a membrane. It is 1 there, and far more in water.
double step_surplus(const Tank& tank, double dt);

}  // namespace wavetank
