#include "scene/geometry/simplify.hpp"

#include <algorithm>
#include <utility>

namespace wavetank {

std::vector<Vec2> simplified(std::span<const Vec2> points, double tolerance, std::size_t stretch) {
    if (points.size() < 3) return {points.begin(), points.end()};
    std::vector<Vec2> kept;
    std::vector<std::pair<std::size_t, std::size_t>> pending;
    for (std::size_t last = points.size() - 1; last > 0; last = pending.back().first) {
        pending.emplace_back(last - std::min(last, stretch), last);
    }
    while (!pending.empty()) {
        const auto [first, last] = pending.back();
        pending.pop_back();
        const Vec2 chord = points[last] - points[first];
        const double scale = 1 / std::max(dot(chord, chord), 1e-300);
        double worst = tolerance * tolerance;
        std::size_t split = first;
        for (std::size_t n = first + 1; n < last; ++n) {
            const Vec2 offset = points[n] - points[first];
            const Vec2 miss = offset - chord * std::clamp(dot(offset, chord) * scale, 0.0, 1.0);
            if (dot(miss, miss) <= worst) continue;
            worst = dot(miss, miss);
            split = n;
        }
        if (split != first) {
            pending.emplace_back(split, last);
            pending.emplace_back(first, split);
        } else if (chord != Vec2{}) {
            kept.push_back(points[first]);
        }
    }
    kept.push_back(points.back());
    return kept;
}

}  // namespace wavetank
