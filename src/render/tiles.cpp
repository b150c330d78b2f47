#include "render/tiles.hpp"

#include <algorithm>

namespace wavetank {

std::vector<PictureTile> cut_into_tiles(PixelSize picture, int side) {
    if (std::max(picture.width, picture.height) <= side) return {{.size = picture}};
    constexpr int margin = 2;
    // Even, so that derivatives are taken across the same pairs of pixels as in one piece.
    const auto step = [&](int length) {
        const int count = 1 + (length - 1) / ((side - 2 * margin) & ~1);
        return (2 + (length - 1) / count) & ~1;
    };
    const glm::ivec2 steps(step(picture.width), step(picture.height));
    std::vector<PictureTile> tiles;
    for (int y = 0; y < picture.height; y += steps.y) {
        for (int x = 0; x < picture.width; x += steps.x) {
            tiles.push_back({{x - margin, y - margin}, {steps.x + 2 * margin, steps.y + 2 * margin}, margin});
        }
    }
    return tiles;
}

}  // namespace wavetank
