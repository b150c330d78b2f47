#pragma once

#include <glm/vec2.hpp>
#include <vector>

#include "render/pixels.hpp"

namespace wavetank {

/// A rectangle of a picture, in pixels from its bottom-left corner. It may reach past the picture's edges.
struct PictureTile {
    glm::ivec2 corner{};
    PixelSize size;
    int margin = 0;  ///< this much of each side is drawn only for the sake of filters, and belongs to other tiles
};

/// Tiles of one size, at most `side` pixels a side, that cover the picture.
std::vector<PictureTile> cut_into_tiles(PixelSize picture, int side);

}  // namespace wavetank
