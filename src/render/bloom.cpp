#include "render/bloom.hpp"

#include <algorithm>
#include <cmath>
#include <glm/glm.hpp>

namespace wavetank {
namespace {

constexpr int bloom_levels = 5;
constexpr double finest_bloom_side = 192;  // texels along the picture's shorter side
constexpr double longest_bloom_side = 2048;

PixelSize bloom_size(PixelSize picture, int level) {
    const auto [shorter, longer] = std::minmax(picture.width, picture.height);
    const double side = std::min(finest_bloom_side * longer / shorter, longest_bloom_side);
    return grid_over({1.0 * picture.width, 1.0 * picture.height}, static_cast<int>(std::ldexp(side, -level)));
}

}  // namespace

void Bloom::add(Shaders& shaders, const Canvas& canvas, double strength) {
    while (levels_.size() < bloom_levels) levels_.emplace_back("bloom");
    const PixelSize picture = canvas.size();
    const auto draw = [&](int level, const gl::Texture& source, std::string_view stage) {
        const PixelSize size = bloom_size(picture, level);
        source.bind(source_unit);
        levels_[level].begin(size, GL_RGBA16F);
        shaders.use_pass("bloom.frag", stage).set("u_texel", 1.0F / glm::vec2(size.width, size.height));
        shaders.fill();
    };
    draw(0, canvas.texture(), "STAGE=0");
    for (int level = 1; level < bloom_levels; ++level) draw(level, levels_[level - 1].texture(), "STAGE=1");

    const Blending blending;
    for (int level = bloom_levels - 2; level >= 0; --level) draw(level, levels_[level + 1].texture(), "STAGE=2");

    levels_.front().texture().bind(source_unit);
    canvas.bind();
    // As two projectors on one screen, which can never pass white.
    glBlendFunc(GL_ONE, GL_ONE_MINUS_SRC_COLOR);
    shaders.use_pass("bloom.frag", "STAGE=3").set("u_strength", static_cast<float>(strength));
    shaders.fill();
}

}  // namespace wavetank
