#include "modes/demonstration.hpp"

#include <algorithm>
#include <utility>

namespace wavetank {
namespace {

Object stilled_object(Object object) {
    object.travel = {};
    object.mode_amplitude = 0;
    return object;
}

}  // namespace

bool have_same_modes(const Scene& a, const Scene& b) {
    const auto alike = [](const Object& one, const Object& other) {
        return one.acts_like(other) || stilled_object(one).acts_like(stilled_object(other));
    };
    return a.tank == b.tank && a.folder == b.folder && std::ranges::equal(a.objects, b.objects, alike);
}

Scene stilled(Scene scene) {
    scene.initial = {};
    scene.rain.rate = 0;
    scene.pokes.clear();
    scene.changes.clear();
    for (Object& object : scene.objects) object = stilled_object(std::move(object));
    for (Source& source : scene.sources) {
        (source.is_hull() ? source.draft : source.amplitude) = 0;
        source.imposed = false;  // or it would stand there as a wall
    }
    for (Probe& probe : scene.probes) probe.play_at = infinity;
    // These curves were predicted for the waves that are gone.
    for (Probe& probe : scene.probes) probe.predicted_displacement.clear();
    for (Screen& screen : scene.screens) {
        screen.predicted_displacement.clear();
        screen.predicted_intensity.clear();
        screen.predicted_peaks.clear();
    }
    return scene;
}

Scene swinging(Scene scene, const Modes& modes, const Mode& mode, double amplitude) {
    scene = stilled(std::move(scene));
    std::vector<float> cells = modes.in_tank(mode).values;
    for (float& value : cells) value *= static_cast<float>(amplitude);
    scene.initial.cells = std::make_shared<const std::vector<float>>(std::move(cells));
    return scene;
}

}  // namespace wavetank
