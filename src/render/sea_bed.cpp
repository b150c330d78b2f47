#include "render/sea_bed.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <glm/glm.hpp>

namespace wavetank {
namespace {

/// Finds how far each sample is from the shore, by handing the nearest point of it from neighbour to neighbour.
class ShoreFinder {
public:
    ShoreFinder(PixelSize size, const std::vector<float>& depths)
        : size_(size.width, size.height), depths_(&depths), ways_(depths.size(), glm::vec2(1e5F)) {}

    /// In samples, and positive on land.
    std::vector<float> distances() && {
        for (int y = 0; y < size_.y; ++y) {
            for (int x = 0; x < size_.x; ++x) {
                seed({x, y}, {1, 0});
                seed({x, y}, {0, 1});
            }
        }
        sweep(1);
        sweep(-1);
        std::vector<float> result(ways_.size());
        for (std::size_t n = 0; n < result.size(); ++n) {
            result[n] = ((*depths_)[n] > 0 ? -1.0F : 1.0F) * glm::length(ways_[n]);
        }
        for (const glm::ivec2 step : {glm::ivec2(1, 0), {0, 1}, {1, 0}, {0, 1}}) result = blurred(result, step);
        // The blur evens out the staircase of cells, but must not drown a thin spit or fill in a narrow channel.
        for (std::size_t n = 0; n < result.size(); ++n) {
            if (std::abs(result[n]) < 0.5F && ((*depths_)[n] > 0) == (result[n] > 0)) result[n] = -result[n];
        }
        return result;
    }

private:
    [[nodiscard]] std::size_t offset(glm::ivec2 at) const {
        at = glm::clamp(at, glm::ivec2(0), size_ - 1);
        return static_cast<std::size_t>(at.y) * size_.x + at.x;
    }
    [[nodiscard]] float depth(glm::ivec2 at) const { return (*depths_)[offset(at)]; }

    void offer(glm::ivec2 at, glm::vec2 way) {
        glm::vec2& best = ways_[offset(at)];
        if (glm::dot(way, way) < glm::dot(best, best)) best = way;
    }

    /// On a slope the shore is where the depth passes 0. At a cliff all that is known is that it lies between.
    void seed(glm::ivec2 at, glm::ivec2 step) {
        const float here = depth(at);
        const float next = depth(at + step);
        if ((here > 0) == (next > 0)) return;
        const float wet_fall = here > 0 ? depth(at - step) - here : depth(at + 2 * step) - next;
        const float share = wet_fall > 0.3F * std::abs(here - next) ? here / (here - next) : 0.5F;
        offer(at, glm::vec2(step) * share);
        offer(at + step, glm::vec2(step) * (share - 1));
    }

    void take(glm::ivec2 at, glm::ivec2 step) {
        const glm::ivec2 from = at + step;
        if (from == glm::clamp(from, glm::ivec2(0), size_ - 1)) offer(at, ways_[offset(from)] + glm::vec2(step));
    }

    void sweep(int way) {
        for (int row = 0; row < size_.y; ++row) {
            const int y = way > 0 ? row : size_.y - 1 - row;
            for (int x = 0; x < size_.x; ++x) {
                take({x, y}, {0, -way});
                take({x, y}, {-1, 0});
            }
            for (int x = size_.x - 1; x >= 0; --x) take({x, y}, {1, 0});
        }
    }

    [[nodiscard]] std::vector<float> blurred(const std::vector<float>& values, glm::ivec2 step) const {
        std::vector<float> result(values.size());
        for (glm::ivec2 at(0); at.y < size_.y; ++at.y) {
            for (at.x = 0; at.x < size_.x; ++at.x) {
                result[offset(at)] =
                    0.5F * values[offset(at)] + 0.25F * (values[offset(at - step)] + values[offset(at + step)]);
            }
        }
        return result;
    }

    glm::ivec2 size_;
    const std::vector<float>* depths_;
    std::vector<glm::vec2> ways_;  ///< to the nearest point of the shore found so far
};

}  // namespace

SeaBed::SeaBed(PixelSize size, const std::vector<float>& depths, double contour_interval)
    : size_(size), contour_interval_(contour_interval) {
    const auto [least, most] = std::ranges::minmax(depths);
    deepest_ = std::max(most, 1e-30F);
    has_land_ = least <= 0;
    if (least == most && !has_land_) return;

    const std::vector<float> shore = has_land_ ? ShoreFinder(size, depths).distances() : std::vector<float>();
    const auto side = static_cast<float>(std::max(size.width, size.height));
    texels_.resize(2 * depths.size());
    for (std::size_t n = 0; n < depths.size(); ++n) {
        texels_[2 * n] = static_cast<float>(std::max(depths[n] / deepest_, -1.0));
        texels_[2 * n + 1] = has_land_ ? std::clamp(shore[n] / side, -1.0F, 1.0F) : -1;
    }
}

}  // namespace wavetank
