#pragma once

#include "scene/scene.hpp"

// Hiding a scene's theory until the presenter asks for it.
namespace wavetank {

/// The scene with nothing predicted, for the plots and the overlays to draw from.
[[nodiscard]] Scene without_theory(Scene scene);
[[nodiscard]] bool has_theory(const Scene& scene);

}  // namespace wavetank
