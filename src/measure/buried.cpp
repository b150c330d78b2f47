#include "measure/buried.hpp"

#include <algorithm>

#include "scene/geometry/painting.hpp"
#include "sim/grid/shore.hpp"

namespace wavetank {

std::vector<bool> are_buried(const Simulation& simulation, std::span<const Vec2> points) {
    const Scene& scene = simulation.posed();
    const Problem& problem = simulation.problem();
    // The grid knows land and traced pictures. Only the shapes know absorbing walls, and the last half cell of any.
    const Painting painting(scene.objects, scene.tank.cell());
    std::vector<bool> buried;
    for (const Vec2 point : points) {
        const auto dry = [&](const Corner& corner) { return problem.in_wall(corner.i, corner.j); };
        const auto walls_in = [&](const Run& run) {
            const Object& object = scene.objects[run.object];
            return point.x > run.from && point.x < run.to && object.is_wall() && object.shape != Shape::picture;
        };
        buried.push_back(std::ranges::all_of(corners(problem.grid, point), dry) ||
                         std::ranges::any_of(painting.scan({.first = point.y}).front(), walls_in));
    }
    return buried;
}

}  // namespace wavetank
