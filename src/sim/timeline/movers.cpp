#include "sim/timeline/movers.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "sim/grid/compile.hpp"
#include "sim/sources/signal.hpp"

namespace wavetank {
namespace {

/// In cells. Longer hops are heard as a buzz on the reflected wave.
constexpr double longest_hop = 0.1;
constexpr double longest_stride = 64;
/// The steps of water are at least this many times shorter, and its hops cost more.
constexpr double steps_in_water = 4;

Scene posed_scene(Scene scene, double time) {
    for (Object& object : scene.objects) {
        if (object.moves()) object = posed_at(std::move(object), time);
    }
    return scene;
}

}  // namespace

Object posed_at(Object object, double time) {
    const Vec2 offset = object.travel * shuttled(time, object.period, object.pause);
    for (Vec2* place : {&object.center, &object.from, &object.to}) *place = *place + offset;
    for (Vec2& place : object.points) place = place + offset;
    return object;
}

Movers::Pose Movers::pose(const Scene& scene, double now) const {
    if (std::ranges::none_of(scene.objects, &Object::moves)) return {};
    const double time = pose_.scene ? pose_.time : now;
    return {posed_scene(scene, time), time};
}

void Movers::adopt(Pose pose, double dt) {
    pose_ = std::move(pose);
    stride_ = 0;
    if (!pose_.scene) return;
    double fastest = 0;
    for (const Object& object : pose_.scene->objects) {
        if (object.moves()) fastest = std::max(fastest, length(object.travel) / (object.period / 2 - object.pause));
    }
    const Tank& tank = pose_.scene->tank;
    const double least = tank.is_water() ? steps_in_water : 1;
    stride_ = static_cast<int>(std::clamp(longest_hop * tank.cell() / (fastest * dt), least, least * longest_stride));
}

std::shared_ptr<const Problem> Movers::move(const Scene& home, const std::shared_ptr<const Problem>& problem,
                                            double time) {
    Scene next = posed_scene(home, time);
    std::shared_ptr<const Problem> result = recompile(next, posed(home), problem);
    pose_ = {std::move(next), time};
    return result;
}

}  // namespace wavetank
