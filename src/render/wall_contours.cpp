#include "render/wall_contours.hpp"

#include <cstdint>
#include <glm/vec2.hpp>
#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "render/object_paint.hpp"
#include "render/pass.hpp"
#include "scene/geometry/painting.hpp"
#include "scene/geometry/rim.hpp"
#include "scene/geometry/simplify.hpp"

namespace wavetank {
namespace {

/// Few vertices matter, because a software rasteriser pays for every triangle.
Contour with_few_vertices(Contour points, double tolerance) {
    // Starting from an extreme point leaves no vertex in the middle of a straight side.
    std::ranges::rotate(points, std::ranges::min_element(points, {}, [](Vec2 p) { return p.x + 0.618 * p.y; }));
    points.push_back(points.front());
    points = simplified(points, tolerance);
    points.pop_back();
    return points;
}

/// The grid's outermost nodes lie on the tank's edges, so that walls end exactly there.
class WallTracer {
public:
    WallTracer(const Scene& scene, int side) {
        const Vec2 size = scene.tank.true_size();
        const PixelSize cells = grid_over(size, side);
        count_ = {cells.width + 1, cells.height + 1};
        inset_ = 1e-6 * std::min(size.x, size.y);  // so that a wall that ends on an edge reaches it
        step_ = {(size.x - 2 * inset_) / cells.width, (size.y - 2 * inset_) / cells.height};
        const Painting painting(scene.objects, thinnest_wall(scene.tank, std::max(step_.x, step_.y)));
        rows_ = painting.scan({Lines::Kind::rows, inset_, step_.y, count_.y});
        columns_ = painting.scan({Lines::Kind::columns, inset_, step_.x, count_.x});
        nodes_.assign(index({0, count_.y}), Node::outside);
        for (const Object& object : scene.objects) coats_.push_back(coat_of(object));
    }

    std::vector<WallRegion> trace_all() {
        std::vector<WallRegion> regions;
        for (const auto& [coat, spans] : find_spans()) regions.push_back(trace(coat, spans));
        return regions;
    }

private:
    enum class Node : std::uint8_t { outside, inside, traced };
    /// The finish, and the colour's red, green and blue.
    using Coat = std::tuple<Finish, double, double, double>;
    /// The nodes of a row that one wall covers.
    struct Span {
        glm::ivec2 first;
        int count;
    };

    static std::optional<Coat> coat_of(const Object& object) {
        if (!object.is_wall()) return std::nullopt;
        const Color color = wall_color(object);
        return Coat{object.finish, color.red, color.green, color.blue};
    }

    WallRegion trace(const Coat& coat, const std::vector<Span>& spans) {
        coat_ = coat;
        const auto [finish, red, green, blue] = coat;
        WallRegion region{.color = {red, green, blue}, .finish = finish};
        mark(spans, Node::inside);
        for (const auto& [start, count] : spans) {
            if (nodes_[index(start)] != Node::inside || is_inside(start - glm::ivec2(1, 0))) continue;
            Contour contour = with_few_vertices(follow(start), 0.12 * step_.x);
            if (contour.size() >= 3) region.contours.push_back(std::move(contour));
        }
        mark(spans, Node::outside);
        return region;
    }

    void mark(const std::vector<Span>& spans, Node node) {
        for (const auto& [first, count] : spans) std::fill_n(&nodes_[index(first)], count, node);
    }

    [[nodiscard]] std::size_t index(glm::ivec2 node) const {
        return static_cast<std::size_t>(node.y) * count_.x + node.x;
    }
    [[nodiscard]] bool in_grid(glm::ivec2 node) const {
        return node.x >= 0 && node.y >= 0 && node.x < count_.x && node.y < count_.y;
    }
    [[nodiscard]] bool is_inside(glm::ivec2 node) const {
        return in_grid(node) && nodes_[index(node)] != Node::outside;
    }
    [[nodiscard]] bool matches(const Run& run) const { return coats_[run.object] == coat_; }

    [[nodiscard]] std::map<Coat, std::vector<Span>> find_spans() const {
        const auto node_after = [&](double x) {
            return static_cast<int>(std::clamp<double>(std::ceil((x - inset_) / step_.x), 0, count_.x));
        };
        std::map<Coat, std::vector<Span>> spans;
        for (int y = 0; y < count_.y; ++y) {
            for (const Run& run : rows_[y]) {
                const glm::ivec2 first(node_after(run.from), y);
                const int count = node_after(run.to) - first.x;
                if (const auto& coat = coats_[run.object]; coat && count > 0) spans[*coat].push_back({first, count});
            }
        }
        return spans;
    }

    Contour follow(glm::ivec2 start) {
        const auto pass = [&](glm::ivec2 node, glm::ivec2 out) {
            if (out.x < 0) nodes_[index(node)] = Node::traced;
            return crossing(node, out);
        };
        return follow_rim(
            start, [&](glm::ivec2 node) { return is_inside(node); }, pass);
    }

    /// Exactly where the wall ends, going from `node` to its neighbour in the direction `out`.
    [[nodiscard]] Vec2 crossing(glm::ivec2 node, glm::ivec2 out) const {
        Vec2 point{inset_ + node.x * step_.x, inset_ + node.y * step_.y};
        if (!in_grid(node + out)) return point;
        const bool along_row = out.x != 0;
        const Runs& runs = along_row ? rows_[node.y] : columns_[node.x];
        double& at = along_row ? point.x : point.y;
        const double neighbour = at + out.x * step_.x + out.y * step_.y;
        const auto [low, high] = std::minmax({at, neighbour});
        const bool rising = neighbour > at;
        for (auto run = std::ranges::lower_bound(runs, low, {}, &Run::to); run != runs.end() && run->from <= high;
             ++run) {
            if (matches(*run)) at = std::clamp(rising ? std::max(at, run->to) : std::min(at, run->from), low, high);
        }
        return point;
    }

    glm::ivec2 count_{};
    double inset_ = 0;
    Vec2 step_;
    std::vector<Runs> rows_;
    std::vector<Runs> columns_;
    std::vector<std::optional<Coat>> coats_;  ///< of each object
    Coat coat_;                               ///< the one being traced
    std::vector<Node> nodes_;
};

}  // namespace

std::vector<WallRegion> trace_walls(const Scene& scene, int side) {
    return WallTracer(scene, side).trace_all();
}

}  // namespace wavetank
