#pragma once

#include <algorithm>

#include "scene/scene.hpp"

namespace wavetank {

/// The heights of the 3-D model, as fractions of the tank's longer side. The water rests at 0.
struct Proportions {
    /// A wave of one `range` is about this high, and none passes `limit` times that.
    float wave;
    float wall;
    float base;

    static constexpr float limit = 1.5F;

    explicit Proportions(const View& view)
        : wave(static_cast<float>(view.height_scale) * (view.mode == ViewMode::cubes ? 0.024F : 0.010F)),
          wall(0.006F + limit * wave),
          base(-0.024F - limit * wave) {}
};

}  // namespace wavetank
