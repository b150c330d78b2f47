#pragma once

#include <functional>

#include "scene/scene.hpp"

namespace wavetank {

using Job = std::function<void()>;

/// Does a job that may take seconds, perhaps on another thread. It returns when the job is done, or throws what that
/// threw, and nothing else may touch the session meanwhile.
using SlowRunner = std::function<void(const Job&)>;

/// Whether building, editing or even stepping this tank may take long enough to be felt.
inline bool is_large(const Tank& tank) {
    constexpr double least_cells = 500'000;
    return static_cast<double>(tank.resolution) * tank.rows() >= least_cells;
}

}  // namespace wavetank
