#include "session/boats.hpp"

#include "scene/schema/defaults.hpp"
#include "scene/wave_kind.hpp"
#include "session/snap.hpp"

namespace wavetank {

double usual_height(const Scene& scene) {
    const Tank& tank = scene.tank;
    const bool membrane = tank.wave == WaveType::membrane;
    double height = membrane ? WaveKind::usual_wavelength(tank) : TankScale::of(tank).height;
    if (scene.view.range > 0) height = 2.5 * scene.view.range;
    if (scene.view.range == 0 && scene.rain.rate > 0 && scene.rain.amplitude != 0) height = scene.rain.amplitude;
    // A draft says less about it than an amplitude does.
    for (const Source& source : scene.sources) height = source.is_hull() && source.draft != 0 ? source.draft : height;
    for (const Source& source : scene.sources)
        height = !source.is_hull() && source.amplitude != 0 ? source.amplitude : height;
    height = std::min(with_digits(std::abs(height), 3), any_amplitude.high);
    return membrane && height > 0.05 && height < 20 ? 1 : height;
}

Source new_boat(Vec2 position, const Scene& scene) {
    const Tank& tank = scene.tank;
    // The grid must carry the hollow across its beam.
    const double length = with_digits(std::max(std::sqrt(tank.size.x * tank.size.y) / 14, 14 * tank.cell()), 2);
    const double draft = scene.view.range > 0 ? 2 * scene.view.range : usual_height(scene);
    const Vec2 way = tank.size / 2 - position;
    return {.name = "boat",
            .shape = SourceShape::hull,
            .position = position,
            .size = {length, tidy(0.4 * length)},
            .draft = std::min(with_digits(draft, 2), any_amplitude.high),
            .angle = std::round(std::atan2(way.y, way.x) / radians(1)) + 0.0};
}

Scene as_seen(const Simulation& simulation) {
    Scene scene = simulation.scene();
    const std::vector<HullPose> poses = simulation.hulls();
    auto pose = poses.begin();
    for (Source& source : scene.sources) {
        if (!source.is_hull()) continue;
        source.position = pose->position;
        source.angle = std::atan2(pose->heading.y, pose->heading.x) / radians(1);
        source.motion = Motion::straight;
        source.velocity = {};
        ++pose;
    }
    return scene;
}

std::optional<std::string> nearest_boat(const Simulation& simulation, Vec2 point) {
    std::optional<std::string> nearest;
    double least = infinity;
    const Scene seen = as_seen(simulation);
    for (const Source& source : seen.sources) {
        const bool afloat = simulation.reached(source.start) && !simulation.reached(source.stop);
        if (!source.is_hull() || !afloat || length(source.position - point) >= least) continue;
        least = length(source.position - point);
        nearest = source.name;
    }
    return nearest;
}

}  // namespace wavetank
