#include "color/palette.hpp"

#include "scene/reference.hpp"
#include "scene/schema/defaults.hpp"

namespace wavetank {

Palette palette_of(const Scene& scene) {
    const Source* source = reference_source(scene);
    if (source == nullptr) return scene.view.colormap;
    // Colour goes by the frequency, which no medium changes.
    const double speed = scene.tank.is_light() ? defaults_in<Tank>(scene.tank).speed : scene.tank.speed;
    return {scene.view.colormap, speed / source->frequency};
}

}  // namespace wavetank
