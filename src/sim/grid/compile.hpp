#pragma once

#include <memory>

#include "scene/scene.hpp"
#include "sim/grid/problem.hpp"

namespace wavetank {

/// Throws an InputError if a formula or a map is unusable, or a tank of water has none.
std::shared_ptr<const Problem> compile(const Scene& scene);

/// The same as compile(scene), but it keeps the tiles of `problem`, made from `before`, that the edit does not reach.
/// Returns `problem` itself if nothing changes.
std::shared_ptr<const Problem> recompile(const Scene& scene, const Scene& before,
                                         const std::shared_ptr<const Problem>& problem);

}  // namespace wavetank
