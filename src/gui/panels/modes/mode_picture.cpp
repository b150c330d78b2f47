#include "gui/panels/modes/mode_picture.hpp"

#include <algorithm>
#include <cmath>

#include "color/colormap.hpp"
#include "gl/loader.hpp"

namespace wavetank {
namespace {

constexpr int mode_picture_side = 128;

/// A closed region is shown whole. In an open one, the resonator may be a small part.
Rect pictured_cells(const Region& region, const Mode& mode) {
    if (!region.open) return region.bounds;
    Rect strong;
    for (const auto& [i, j] : region.cells) {
        if (std::abs(mode.shape.at(i, j)) > 0.4F) strong = strong.joined({i, j, i + 1, j + 1});
    }
    return strong.grown(std::max(strong.width(), strong.height()) / 4 + 2).clipped(region.bounds);
}

}  // namespace

gl::Texture mode_picture(const Modes& modes, const Mode& mode) {
    const Rect rect = pictured_cells(modes.regions[mode.region], mode);
    const double cells_per_texel = std::max(rect.width(), rect.height()) / static_cast<double>(mode_picture_side);
    const auto cell_at = [&](int texel, int low, int high) {
        return static_cast<int>(
            std::floor((low + high) / 2.0 + (texel + 0.5 - mode_picture_side / 2.0) * cells_per_texel));
    };
    std::vector<std::array<unsigned char, 3>> colors;
    constexpr int steps = 64;
    for (int step = -steps; step <= steps; ++step) {
        const Color color = colormap_color(Colormap::balance, static_cast<double>(step) / steps);
        const auto byte = [](double share) { return static_cast<unsigned char>(std::lround(255 * share)); };
        colors.push_back({byte(color.red), byte(color.green), byte(color.blue)});
    }
    std::vector<unsigned char> texels;
    for_each_cell({0, 0, mode_picture_side, mode_picture_side}, [&](int x, int y) {
        const int i = cell_at(x, rect.x0, rect.x1);
        const int j = cell_at(y, rect.y0, rect.y1);
        const float value = rect.contains(i, j) ? std::clamp(mode.shape.at(i, j), -1.0F, 1.0F) : 0;
        const auto& color = colors[std::lround((value + 1) * steps)];
        texels.insert(texels.end(), color.begin(), color.end());
        const bool in_region = std::ranges::binary_search(modes.regions[mode.region].cells, std::pair(j, i), {},
                                                          [](Place cell) { return std::pair(cell[1], cell[0]); });
        texels.push_back(rect.contains(i, j) && in_region && !modes.problem->in_wall(i, j) ? 255 : 0);
    });
    gl::Texture texture("mode");
    texture.resize(mode_picture_side, mode_picture_side, GL_RGBA8);
    texture.upload(std::span<const unsigned char>(texels));
    return texture;
}

}  // namespace wavetank
