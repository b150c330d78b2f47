#pragma once

#include <algorithm>

#include "scene/scene.hpp"

namespace wavetank {

/// The source that view.reference names, or else the first. A hull has no frequency, and is passed over. Null if there
/// is none.
inline const Source* reference_source(const Scene& scene) {
    auto source = std::ranges::find(scene.sources, scene.view.reference, &Source::name);
    if (source == scene.sources.end() || !source->has_signal())
        source = std::ranges::find_if(scene.sources, &Source::has_signal);
    return source != scene.sources.end() ? &*source : nullptr;
}

}  // namespace wavetank
