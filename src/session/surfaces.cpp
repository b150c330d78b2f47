#include "session/surfaces.hpp"

#include <algorithm>
#include <array>
#include <utility>
#include <vector>

#include "scene/geometry/outline.hpp"
#include "scene/geometry/picture.hpp"
#include "session/figure.hpp"
#include "session/snap.hpp"

namespace wavetank {
namespace {

/// Curves are followed this much more finely than for the grid, which puts a normal within about 0.03° of the true one.
constexpr double curve_fineness = 512;
constexpr std::size_t most_faces_tried = 64;

/// The objects near a point, bottom first.
std::vector<Figure> figures_near(const Scene& scene, Vec2 point, double reach) {
    std::vector<Figure> figures;
    const Box box{point - Vec2{reach, reach}, point + Vec2{reach, reach}};
    for (const Object& object : traced_objects(scene)) {
        if (object.moves() || !may_touch(object, box)) continue;
        Figure figure{outline(object, scene.tank.cell() / curve_fineness), 0, true, object.invert};
        for (Path& path : figure.paths) path.push_back(path.front());
        figures.push_back(std::move(figure));
    }
    return figures;
}

void add_foot(Vec2 from, Vec2 to, Vec2 point, double reach, std::vector<SurfacePoint>& feet) {
    const double span = length(to - from);
    if (span == 0) return;
    const Vec2 along = (to - from) / span;
    const Vec2 foot = from + along * std::clamp(dot(point - from, along), 0.0, span);
    if (length(foot - point) <= reach) feet.push_back({foot, {-along.y, along.x}});
}

}  // namespace

std::optional<SurfacePoint> nearest_surface(const Scene& scene, Vec2 point, double reach) {
    const std::vector<Figure> figures = figures_near(scene, point, reach);
    std::vector<SurfacePoint> feet;
    for (const Figure& figure : figures) {
        for (const Path& path : figure.paths) {
            for (std::size_t n = 1; n < path.size(); ++n) add_foot(path[n - 1], path[n], point, reach, feet);
        }
    }
    const auto distance = [&](const SurfacePoint& foot) { return length(foot.place - point); };
    std::ranges::stable_sort(feet, {}, distance);
    feet.resize(std::min(feet.size(), most_faces_tried));
    // Part of an outline may be painted over, or lie inside its own shape or along the tank's edge.
    const auto topmost = [&](Vec2 at) {
        return std::ranges::find_if(figures.rbegin(), figures.rend(),
                                    [&](const Figure& figure) { return figure.covers(at); });
    };
    const auto shows = [&](const SurfacePoint& foot) {
        const Vec2 one = foot.place + foot.normal * (1e-3 * scene.tank.cell());
        const Vec2 other = foot.place * 2 - one;
        return clamped(one, scene.tank) == one && clamped(other, scene.tank) == other && topmost(one) != topmost(other);
    };
    const auto face = std::ranges::find_if(feet, shows);
    feet = face == feet.end() ? std::vector<SurfacePoint>() : std::vector{*face};

    const Vec2 size = scene.tank.true_size();
    const std::array<std::array<Vec2, 2>, 4> sides{
        {{Vec2{}, Vec2{0, size.y}}, {Vec2{size.x, 0}, size}, {Vec2{}, Vec2{size.x, 0}}, {Vec2{0, size.y}, size}}};
    for (std::size_t n = 0; n < sides.size(); ++n) {
        const Edge edge = scene.tank.edges.all().at(n);
        if (edge == Edge::fixed || edge == Edge::free) add_foot(sides.at(n)[0], sides.at(n)[1], point, reach, feet);
    }
    if (feet.empty()) return std::nullopt;
    return std::ranges::min(feet, {}, distance);
}

std::optional<Vec2> normal_at(const Scene& scene, Vec2 point, Vec2 towards) {
    const std::optional<SurfacePoint> surface = nearest_surface(scene, point, scene.tank.cell());
    if (!surface) return std::nullopt;
    return surface->normal * (dot(surface->normal, towards - point) < 0 ? -1.0 : 1.0);
}

}  // namespace wavetank
