#pragma once

#include "scene/scene.hpp"

namespace wavetank {

/// The time scales of a scene's sources, which say how long a measurement must look.
struct Rhythm {
    double period = 0;     ///< in which the sources repeat or beat; else a wave's time along half the longer side
    double highest = 0;    ///< of the frequencies sent; 0 if they are unknown
    bool lasting = false;  ///< some source goes on for ever
    bool periodic = false;
    bool pure = false;  ///< all sources are sines of one frequency

    static Rhythm of(const Scene& scene);
};

/// The source that view.reference names, or else the first. Null if there is none.
const Source* reference_source(const Scene& scene);

}  // namespace wavetank
