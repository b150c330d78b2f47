#include "scene/instruments.hpp"

#include <fmt/format.h>

#include "scene/scene.hpp"

namespace wavetank {

std::vector<Vec2> probe_points(const Probe& probe) {
    if (!probe.is_array()) return {probe.position};
    std::vector<Vec2> points;
    points.reserve(probe.point_count());
    for (int n = 0; n < probe.count; ++n) {
        if (probe.shape == ProbeShape::ring) {
            points.push_back(probe.center + direction(2 * pi * n / probe.count) * probe.radius);
        } else {
            const double share = probe.count > 1 ? n / (probe.count - 1.0) : 0.5;
            points.push_back({std::lerp(probe.from.x, probe.to.x, share), std::lerp(probe.from.y, probe.to.y, share)});
        }
    }
    return points;
}

double probe_spacing(const Probe& array) {
    if (array.shape == ProbeShape::ring) return 2 * pi * array.radius / array.count;
    return length(array.to - array.from) / std::max(array.count - 1, 1);
}

std::vector<Probe> as_point_probes(std::span<const Probe> probes) {
    std::vector<Probe> points;
    for (const Probe& probe : probes) {
        if (!probe.is_array()) {
            points.push_back(probe);
            continue;
        }
        for (int number = 1; const Vec2 point : probe_points(probe))
            points.push_back({.name = fmt::format("{}.{}", probe.name, number++), .position = point});
    }
    return points;
}

std::vector<std::string> probe_columns(const Scene& scene) {
    std::vector<std::string> names;
    for (Probe& point : as_point_probes(scene.probes)) names.push_back(std::move(point.name));
    return names;
}

}  // namespace wavetank
