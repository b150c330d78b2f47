#include "scene/geometry/trace.hpp"

#include <array>
#include <utility>
#include "scene/geometry/rim.hpp"
#include "scene/geometry/simplify.hpp"

namespace wavetank {
namespace {

constexpr double rim_level = half_covered - 0.5;
/// In pixels. Eight bits of cover place an edge no better.
constexpr double rim_tolerance = 0.06;

Contour with_fewer_corners(Contour points) {
    constexpr std::size_t stretch = 256;
    points.push_back(points.front());
    points = simplified(points, rim_tolerance, stretch);
    points.pop_back();
    return points;
}

/// Marching squares between pixel centres. Two rings of nodes lie on the picture's border, the inner one a copy of the
/// pixels beside it and the outer one empty, so that what reaches the border ends squarely on it.
class RimTracer {
public:
    explicit RimTracer(const PixelMap& cover)
        : cover_(cover), traced_(static_cast<std::size_t>(cover.width + 2) * (cover.height + 2)) {}

    std::optional<std::vector<Contour>> trace(std::size_t most_corners) {
        std::vector<Contour> rims;
        std::size_t corners = 0;
        for (int y = -1; y <= cover_.height; ++y) {
            bool was_inside = false;
            for (int x = -1; x <= cover_.width; ++x) {
                const bool inside = cover_.at(x, y) >= half_covered;
                if (std::exchange(was_inside, inside) || !inside || traced_[place({x, y})]) continue;
                Contour rim = with_fewer_corners(follow({x, y}));
                corners += rim.size();
                if (corners > most_corners) return std::nullopt;
                if (rim.size() >= 3) rims.push_back(std::move(rim));
            }
        }
        return rims;
    }

private:
    struct Node {
        int x;
        int y;
        bool operator==(const Node&) const = default;
        Node operator+(Node other) const { return {x + other.x, y + other.y}; }
    };

    [[nodiscard]] std::size_t place(Node node) const {
        return static_cast<std::size_t>(node.y + 1) * (cover_.width + 2) + node.x + 1;
    }
    [[nodiscard]] int level(Node node) const {
        const bool within = node.x >= -1 && node.y >= -1 && node.x <= cover_.width && node.y <= cover_.height;
        return within ? cover_.at(node.x, node.y) : 0;
    }
    [[nodiscard]] Vec2 position(Node node) const {
        return {std::clamp<double>(node.x + 0.5, 0, cover_.width), std::clamp<double>(node.y + 0.5, 0, cover_.height)};
    }

    Contour follow(Node start) {
        const auto pass = [&](Node node, Node out) {
            if (out.x < 0) traced_[place(node)] = true;
            const double fraction = (level(node) - rim_level) / (level(node) - level(node + out));
            return position(node) + (position(node + out) - position(node)) * fraction;
        };
        return follow_rim(
            start, [&](Node node) { return level(node) >= half_covered; }, pass);
    }

    const PixelMap& cover_;
    std::vector<bool> traced_;
};

double cover_at(const PixelMap& cover, Vec2 point) {
    if (point.x < 0 || point.y < 0 || point.x > cover.width || point.y > cover.height) return 0;
    const int x = static_cast<int>(std::floor(point.x - 0.5));
    const int y = static_cast<int>(std::floor(point.y - 0.5));
    const auto along = [&](int row) {
        return cover.at(x, row) + (point.x - 0.5 - x) * (cover.at(x + 1, row) - cover.at(x, row));
    };
    return along(y) + (point.y - 0.5 - y) * (along(y + 1) - along(y));
}

double depth_from(const PixelMap& cover, Vec2 point, Vec2 inward) {
    constexpr double shallowest = 0.7;  // a diagonal of single pixels
    constexpr double deepest = 40;
    double depth = shallowest;
    double level = cover_at(cover, point + inward * depth);
    if (level < rim_level) return depth;
    while (depth < deepest) {
        const double step = depth < 3 ? 0.4 : 1;
        const double next = cover_at(cover, point + inward * (depth + step));
        if (next < rim_level) return depth + step * (level - rim_level) / (level - next);
        depth += step;
        level = next;
    }
    return infinity;
}

}  // namespace

std::optional<std::vector<Contour>> trace_cover(const PixelMap& cover, std::size_t most_corners) {
    if (cover.levels.empty()) return std::vector<Contour>();
    return RimTracer(cover).trace(most_corners);
}

double depth_behind(const PixelMap& cover, Vec2 from, Vec2 to) {
    const Vec2 side = to - from;
    const Vec2 inward = Vec2{-side.y, side.x} / length(side);
    // The median, because a line is deep where another meets it, and a block is shallow at a sharp corner.
    std::array<double, 7> depths{};
    const int count = std::min(static_cast<int>(length(side) / 2) | 1, static_cast<int>(depths.size()));
    for (int n = 0; n < count; ++n) depths.at(n) = depth_from(cover, from + side * ((n + 0.5) / count), inward);
    std::nth_element(depths.begin(), depths.begin() + count / 2, depths.begin() + count);
    return depths.at(count / 2);
}

}  // namespace wavetank
