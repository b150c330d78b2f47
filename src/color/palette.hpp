#pragma once

#include "color/colormap.hpp"

namespace wavetank {

/// The scene's colour map, with the wavelength of its reference source.
Palette palette_of(const Scene& scene);

}  // namespace wavetank
