#include "render/wall_mesh.hpp"

#include <array>
#include <utility>

namespace wavetank {
namespace {

/// A side of a contour, pointing up.
struct Slope {
    Vec2 low;
    Vec2 high;

    [[nodiscard]] Vec2 at(double y) const { return {std::lerp(low.x, high.x, (y - low.y) / (high.y - low.y)), y}; }
};

/// A slope that the sweep line crosses, and the trapezoid to its right, if that is inside the wall.
struct Swept {
    const Slope* left = nullptr;
    const Slope* right = nullptr;
    double bottom = 0;
};

/// Keeps `line` in order from left to right. Slopes never cross, so any height that two share decides.
void insert_slope(std::vector<Swept>& line, const Slope& slope) {
    const auto is_left = [&](const Swept& other) {
        const double shared = (slope.low.y + std::min(other.left->high.y, slope.high.y)) / 2;
        return other.left->at(shared).x < slope.at(shared).x;
    };
    line.insert(std::ranges::find_if_not(line, is_left), {.left = &slope});
}

class PrismBuilder {
public:
    explicit PrismBuilder(Vec2 tank_size) : size_(tank_size), side_(std::max(tank_size.x, tank_size.y)) {}

    void add(const WallRegion& region) {
        color_ = {region.color.red, region.color.green, region.color.blue};
        add_top(region.contours);
        for (const Contour& contour : region.contours) add_sides(contour);
    }

    std::vector<WallVertex> finish() && { return std::move(vertices_); }

private:
    /// Stretched a little about the centre, so that a wall at the edge stands proud of the tank's side.
    [[nodiscard]] WallVertex vertex(Vec2 point, float z, glm::vec3 normal) const {
        constexpr double overhang = 4e-4;
        return {{point.x / side_ + overhang * (2 * point.x / size_.x - 1),
                 point.y / side_ + overhang * (2 * point.y / size_.y - 1), z},
                normal,
                color_};
    }

    void add_quad(const std::array<WallVertex, 4>& corners) {
        for (const int corner : {0, 1, 2, 0, 2, 3}) vertices_.push_back(corners.at(corner));
    }

    /// The normal at one end of `side`: shared with its neighbour on a curve, but not at a corner.
    static glm::vec3 end_normal(Vec2 side, Vec2 neighbour) {
        const bool curve = dot(side, neighbour) > 0.85 * length(side) * length(neighbour);
        const Vec2 along = curve ? side + neighbour : side;
        return glm::dvec3(along.y, -along.x, 0) / length(along);
    }

    void add_sides(const Contour& contour) {
        const auto point = [&](std::size_t i) { return contour[i % contour.size()]; };
        for (std::size_t i = 1; i <= contour.size(); ++i) {
            const Vec2 from = point(i);
            const Vec2 to = point(i + 1);
            const glm::vec3 first = end_normal(to - from, from - point(i - 1));
            const glm::vec3 last = end_normal(to - from, point(i + 2) - to);
            add_quad({vertex(from, 0, first), vertex(to, 0, last), vertex(to, 1, last), vertex(from, 1, first)});
        }
    }

    void add_trapezoid(const Swept& swept, double top) {
        if (swept.right == nullptr) return;
        const Slope& left = *swept.left;
        const Slope& right = *swept.right;
        const double bottom = swept.bottom;
        const Vec2 overlap{0, 2e-5 * side_};  // closes the cracks where one trapezoid meets two
        const glm::vec3 up(0, 0, 1);
        add_quad({vertex(left.at(bottom), 1, up), vertex(right.at(bottom), 1, up),
                  vertex(right.at(top) + overlap, 1, up), vertex(left.at(top) + overlap, 1, up)});
    }

    /// Sweeps upwards. A trapezoid lasts for as long as the same two slopes face each other.
    void add_top(const std::vector<Contour>& contours) {
        std::vector<Slope> slopes;
        std::vector<double> levels;
        for (const Contour& contour : contours) {
            Vec2 from = contour.back();
            for (const Vec2 to : contour) {
                if (from.y != to.y) slopes.push_back(from.y < to.y ? Slope{from, to} : Slope{to, from});
                levels.push_back(to.y);
                from = to;
            }
        }
        std::ranges::sort(slopes, {}, [](const Slope& slope) { return slope.low.y; });
        std::ranges::sort(levels);
        levels.erase(std::ranges::unique(levels).begin(), levels.end());

        std::vector<Swept> line;
        auto next = slopes.begin();
        for (const double y : levels) {
            end_slopes(line, y);
            for (; next != slopes.end() && next->low.y <= y; ++next) insert_slope(line, *next);
            pair_slopes(line, y);
        }
    }

    void end_slopes(std::vector<Swept>& line, double y) {
        const auto ends = [&](const Swept& swept) { return swept.left->high.y <= y; };
        for (const Swept& swept : line) {
            if (ends(swept)) add_trapezoid(swept, y);
        }
        std::erase_if(line, ends);
    }

    void pair_slopes(std::vector<Swept>& line, double y) {
        for (std::size_t i = 0; i < line.size(); ++i) {
            const Slope* right = i % 2 == 0 && i + 1 < line.size() ? line[i + 1].left : nullptr;
            if (right == line[i].right) continue;
            add_trapezoid(line[i], y);
            line[i] = {line[i].left, right, y};
        }
    }

    Vec2 size_;
    double side_;
    glm::vec3 color_{};
    std::vector<WallVertex> vertices_;
};

}  // namespace

std::vector<WallVertex> wall_triangles(std::span<const WallRegion> regions, Vec2 tank_size) {
    PrismBuilder builder(tank_size);
    for (const WallRegion& region : regions) builder.add(region);
    return std::move(builder).finish();
}

}  // namespace wavetank
