#pragma once

#include <algorithm>

#include "scene/scene.hpp"

namespace wavetank {

/// The heights of the 3-D model, as fractions of the tank's longer side. The water rests at 0.
struct Proportions {
    /// A wave of one `range` is about this high, and none passes `limit` times that.
    float wave;
    float wall;
    float depth;  ///< down to the floor
    float base;

    static constexpr float limit = 1.5F;
    /// The highest that land rises.
    static constexpr float land = 0.03F;

    /// The usual room for water under the deepest trough, and the most. The camera is fitted to it.
    static constexpr float most_room = 0.09F;

    explicit Proportions(const View& view, float room = most_room)
        : wave(static_cast<float>(view.height_scale) * (view.mode == ViewMode::cubes ? 0.024F : 0.010F)),
          wall(0.006F + limit * wave),
          depth(limit * wave + (view.mode == ViewMode::water ? room * static_cast<float>(view.water_depth) : 0.024F)),
          base(-depth - (view.mode == ViewMode::water ? 0.008F : 0)) {}
};

}  // namespace wavetank
