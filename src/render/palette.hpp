#pragma once

#include <optional>
#include <tuple>

#include "gl/objects.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// A view's colours as a one-row texture from -1 to 1. The flat view reads the colour map as it is, in sRGB.
/// The others read linear light, with the material's colour mixed in.
class Palette {
public:
    void bind(const View& view);

private:
    gl::Texture texture_{"palette"};
    std::optional<std::tuple<bool, Colormap, Color, double>> content_;
};

}  // namespace wavetank
