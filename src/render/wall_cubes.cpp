#include "render/wall_cubes.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>

#include "render/object_paint.hpp"
#include "scene/geometry/painting.hpp"

namespace wavetank {

std::vector<unsigned char> wall_cubes(const Scene& scene, PixelSize counts) {
    const Vec2 size = scene.tank.true_size();
    const Vec2 pitch{size.x / counts.width, size.y / counts.height};
    // A stroke that is wider than a cube leaves no gap at any angle.
    const Painting painting(scene.objects, 1.01 * std::max(pitch.x, pitch.y));
    const auto cube_after = [&](double x) {
        return static_cast<std::size_t>(std::clamp<double>(std::ceil(x / pitch.x - 0.5), 0, counts.width));
    };
    const auto byte = [](double part) { return static_cast<unsigned char>(std::lround(255 * part)); };
    std::vector<unsigned char> texels(std::size_t{4} * counts.width * counts.height);
    std::size_t row = 0;
    for (const Runs& runs : painting.scan({Lines::Kind::rows, pitch.y / 2, pitch.y, counts.height})) {
        for (const Run& run : runs) {
            const Object& wall = scene.objects[run.object];
            if (!wall.is_wall()) continue;
            const Color color = wall_color(wall);
            const std::array texel{byte(color.red), byte(color.green), byte(color.blue),
                                   static_cast<unsigned char>(static_cast<int>(wall.finish) + 1)};
            for (std::size_t x = cube_after(run.from); x < cube_after(run.to); ++x)
                std::ranges::copy(texel, &texels[4 * (row + x)]);
        }
        row += counts.width;
    }
    return texels;
}

std::vector<unsigned char> wall_cube_cover(const Scene& scene, PixelSize counts, PixelSize size) {
    const std::vector<unsigned char> cubes = wall_cubes(scene, counts);
    const auto cube_under = [](int texel, int texels, int count) {
        return static_cast<std::size_t>((2 * texel + 1) * count / (2 * texels));
    };
    std::vector<unsigned char> texels(std::size_t{4} * size.width * size.height);
    std::size_t alpha = 3;
    for (int y = 0; y < size.height; ++y) {
        const std::size_t row = cube_under(y, size.height, counts.height) * counts.width;
        for (int x = 0; x < size.width; ++x, alpha += 4)
            texels[alpha] = cubes[4 * (row + cube_under(x, size.width, counts.width)) + 3] > 0 ? 255 : 0;
    }
    return texels;
}

}  // namespace wavetank
