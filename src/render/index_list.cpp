#include "render/index_list.hpp"

#include <algorithm>
#include <vector>

namespace wavetank {

void IndexList::draw(const Shaders& shaders) const {
    layout_.bind();
    shaders.in_batches(triangles(), 1, [](int first, int count) {
        // NOLINTNEXTLINE(performance-no-int-to-ptr): OpenGL takes the offset as a pointer
        const auto* offset = reinterpret_cast<const void*>(3 * sizeof(std::uint32_t) * first);
        glDrawElements(GL_TRIANGLES, 3 * count, GL_UNSIGNED_INT, offset);
    });
}

void IndexList::draw_instances(int count) const {
    layout_.bind();
    glDrawElementsInstanced(GL_TRIANGLES, 3 * triangles(), GL_UNSIGNED_INT, nullptr, count);
}

IndexList make_grid(PixelSize quads) {
    const auto width = static_cast<std::uint32_t>(quads.width);
    const auto height = static_cast<std::uint32_t>(quads.height);
    std::vector<std::uint32_t> indices(std::size_t{6} * width * height);
    std::uint32_t* next = indices.data();
    constexpr std::uint32_t band = 16;  // narrow, so that the row before is still in the vertex cache
    for (std::uint32_t left = 0; left < width; left += band) {
        for (std::uint32_t y = 0; y < height; ++y) {
            for (std::uint32_t x = left; x < std::min(left + band, width); ++x) {
                const std::uint32_t low = y * (width + 1) + x;
                const std::uint32_t high = low + width + 1;
                for (const std::uint32_t corner : {low, low + 1, high + 1, low, high + 1, high}) *next++ = corner;
            }
        }
    }
    return IndexList(indices);
}

}  // namespace wavetank
