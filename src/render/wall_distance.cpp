#include "render/wall_distance.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>

#include "render/object_paint.hpp"

namespace wavetank {
namespace {

/// The nearest point of an edge that a texel knows of, in texels.
struct NearestEdge {
    float x = 1e6F;
    float y = 1e6F;
    float square = 1e12F;   ///< of the distance to it
    std::size_t inked = 0;  ///< a texel that has the wall's colour
};

class EdgeFinder {
public:
    EdgeFinder(const Scene& scene, PixelSize size)
        : width_(size.width),
          height_(size.height),
          paint_(paint_objects(scene, {.high = scene.tank.true_size(), .size = size, .media = false})),
          nearest_(paint_.size() / 4) {}

    std::vector<float> distances() && {
        for (int y = 0; y < height_; ++y) {
            for (int x = 0; x < width_; ++x) seed(x, y);
        }
        for (int y = 0; y < height_; ++y) sweep(y, std::max(y - 1, 0));
        for (int y = height_ - 1; y >= 0; --y) sweep(y, std::min(y + 1, height_ - 1));

        const auto side = static_cast<float>(std::max(width_, height_));
        std::vector<float> texels(paint_.size());
        for (std::size_t i = 0; i < nearest_.size(); ++i) {
            const float distance = std::min(std::sqrt(nearest_[i].square) / side, 2.0F);
            float* texel = &texels[4 * i];
            texel[0] = paint_[4 * i + 3] > 127 ? -distance : distance;
            const unsigned char* ink = &paint_[4 * nearest_[i].inked];
            for (int part = 0; part < 3 && ink[3] > 0; ++part) {
                texel[part + 1] = static_cast<float>(ink[part]) / static_cast<float>(ink[3]);
            }
        }
        return texels;
    }

private:
    [[nodiscard]] std::size_t index(int x, int y) const { return static_cast<std::size_t>(y) * width_ + x; }

    /// An edge lies where the cover passes one half, between a texel and the next along x or y.
    void seed(int x, int y) {
        const std::size_t here = index(x, y);
        const int cover = paint_[4 * here + 3];
        for (const int up : {0, 1}) {
            const int right = 1 - up;
            if (x + right == width_ || y + up == height_) continue;
            const std::size_t next = index(x + right, y + up);
            const int next_cover = paint_[4 * next + 3];
            if ((cover > 127) == (next_cover > 127)) continue;
            const double part = (127.5 - cover) / (next_cover - cover);
            const NearestEdge edge{.x = static_cast<float>(x + right * part),
                                   .y = static_cast<float>(y + up * part),
                                   .inked = cover > 127 ? here : next};
            offer(nearest_[here], x, y, edge);
            offer(nearest_[next], x + right, y + up, edge);
        }
    }

    static void offer(NearestEdge& known, int x, int y, const NearestEdge& edge) {
        const float across = edge.x - static_cast<float>(x);
        const float up = edge.y - static_cast<float>(y);
        const float square = across * across + up * up;
        if (square < known.square) known = {edge.x, edge.y, square, edge.inked};
    }

    /// Passes edges on from the row `before`, and then both ways along the row.
    void sweep(int y, int before) {
        NearestEdge* row = &nearest_[index(0, y)];
        const NearestEdge* other = &nearest_[index(0, before)];
        for (int x = 0; x < width_; ++x) {
            offer(row[x], x, y, other[x]);
            if (x > 0) offer(row[x], x, y, row[x - 1]);
        }
        for (int x = width_ - 2; x >= 0; --x) offer(row[x], x, y, row[x + 1]);
    }

    int width_;
    int height_;
    std::vector<unsigned char> paint_;
    std::vector<NearestEdge> nearest_;
};

}  // namespace

std::vector<float> wall_distances(const Scene& scene, PixelSize size) {
    return EdgeFinder(scene, size).distances();
}

}  // namespace wavetank
