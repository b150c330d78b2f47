#include "session/concealment.hpp"

namespace wavetank {

Scene without_theory(Scene scene) {
    for (Probe& probe : scene.probes) {
        probe.predicted_displacement.clear();
        probe.predicted_frequencies.clear();
    }
    for (Screen& screen : scene.screens) screen = {screen.name, screen.from, screen.to};
    scene.view.nodal_lines = false;
    return scene;
}

bool has_theory(const Scene& scene) {
    return without_theory(scene) != scene;
}

}  // namespace wavetank
