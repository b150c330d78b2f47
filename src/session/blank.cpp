#include "session/blank.hpp"

#include <array>

#include "scene/schema/defaults.hpp"

namespace wavetank {

Scene blank_scene(WaveType wave) {
    struct Outline {
        Vec2 size;
        int resolution;
        double time_scale;
        double poster_time;
    };
    constexpr std::array<Outline, 4> outlines{{{{12, 8}, 480, 1.5, 14},
                                               {{6, 4}, 360, 1, 20},
                                               {{12, 8}, 480, 5e-3, 0.04},
                                               {{12e-6, 8e-6}, 480, 5e-15, 5e-14}}};
    const Outline& outline = outlines.at(static_cast<std::size_t>(wave));
    Scene scene;
    scene.tank = defaults_in<Tank>({.wave = wave, .size = outline.size});
    scene.tank.wave = wave;
    scene.tank.size = outline.size;
    scene.tank.resolution = outline.resolution;
    scene.tank.edges = {Edge::absorbing, Edge::absorbing, Edge::absorbing, Edge::absorbing};
    scene.view.mode = ViewMode::flat;
    if (scene.tank.is_water()) {
        scene.tank.depth.constant = 0.2;
        scene.view = {.mode = ViewMode::water, .look = Look::lagoon, .azimuth = 0, .elevation = 60};
        apply_look(scene.view);
    } else if (wave != WaveType::membrane) {
        scene.view = defaults_in<View>(scene.tank);
    }
    // As in a photograph of a laser, the beam is overexposed so that what it scatters can be seen.
    if (scene.tank.is_light()) scene.view.range = 0.4;
    scene.view.cubes = 0;
    scene.view.time_scale = outline.time_scale;
    scene.view.poster_time = outline.poster_time;
    scene.rain = defaults_in<Rain>(scene.tank);
    return scene;
}

}  // namespace wavetank
