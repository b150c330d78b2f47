#include "render/palette.hpp"

#include <vector>

#include "render/colormap.hpp"
#include "render/pass.hpp"

namespace wavetank {

void Palette::bind(const View& view) {
    constexpr int entries = 1023;  // odd, so that one is exactly zero; as in common/wave.glsl
    const bool flat = view.mode == ViewMode::flat;
    const double mix = flat ? 1 : view.colormap_mix;
    const std::tuple content{flat, view.colormap, view.color, mix};
    if (content_ != content) {
        std::vector<unsigned char> texels;
        const auto add = [&](double material, double mapped) {
            texels.push_back(static_cast<unsigned char>(std::lround(255 * std::lerp(material, mapped, mix))));
        };
        for (int i = 0; i < entries; ++i) {
            const Color color = colormap_color(view.colormap, 2.0 * i / (entries - 1) - 1);
            add(view.color.red, color.red);
            add(view.color.green, color.green);
            add(view.color.blue, color.blue);
            texels.push_back(255);
        }
        texture_.resize(entries, 1, flat ? GL_RGBA8 : GL_SRGB8_ALPHA8);
        texture_.upload(texels);
        content_ = content;
    }
    texture_.bind(palette_unit);
}

}  // namespace wavetank
