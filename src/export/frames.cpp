#include "export/frames.hpp"

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdlib>
#include <vector>

namespace wavetank {
namespace {

template <class Level>
double total_distance(const std::vector<Level>& one, const std::vector<Level>& other) {
    std::int64_t sum = 0;
    for (std::size_t n = 0; n < one.size(); ++n) sum += std::abs(one[n] - other[n]);
    return static_cast<double>(sum);
}

}  // namespace

Image height_map(const Patch& field, PixelSize size, double range) {
    const Rect rect = field.rect;
    Image image{.width = size.width, .height = size.height};
    image.gray.reserve(static_cast<std::size_t>(size.width) * size.height);
    for (int y = size.height - 1; y >= 0; --y) {
        const auto [row, up] = cell_under(y, size.height, rect.height());
        for (int x = 0; x < size.width; ++x) {
            const std::pair<int, float> column = cell_under(x, size.width, rect.width());
            const int i = rect.x0 + column.first;
            const auto along = [&](int j) { return std::lerp(field.at(i, j), field.at(i + 1, j), column.second); };
            const double height = std::lerp(along(rect.y0 + row), along(rect.y0 + row + 1), up) / range;
            image.gray.push_back(
                static_cast<std::uint16_t>(32768 + std::lround(32767 * std::clamp(height, -1.0, 1.0))));
        }
    }
    return image;
}

void fade_towards(Image& frame, const Image& other, double share) {
    for (std::size_t n = 0; n < frame.gray.size(); ++n) {
        frame.gray[n] =
            static_cast<std::uint16_t>(std::lround(frame.gray[n] + share * (other.gray[n] - frame.gray[n])));
    }
    for (std::size_t n = 0; n < frame.rgba.size(); n += 4) {
        // The colour of a clear pixel must not count.
        const double theirs = share * other.rgba[n + 3];
        const double alpha = (1 - share) * frame.rgba[n + 3] + theirs;
        const double part = alpha > 0 ? theirs / alpha : share;
        for (std::size_t at = n; at < n + 3; ++at) {
            frame.rgba[at] =
                static_cast<std::uint8_t>(std::lround(frame.rgba[at] + part * (other.rgba[at] - frame.rgba[at])));
        }
        frame.rgba[n + 3] = static_cast<std::uint8_t>(std::lround(alpha));
    }
}

double frame_distance(const Image& one, const Image& other) {
    const double pixels = static_cast<double>(one.width) * one.height;
    return (total_distance(one.rgba, other.rgba) / (3 * 255) + total_distance(one.gray, other.gray) / 65535) / pixels;
}

}  // namespace wavetank
