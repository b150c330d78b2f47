#pragma once

#include <optional>
#include <vector>

#include "gl/objects.hpp"
#include "gui/panels/part.hpp"
#include "modes/sand.hpp"

namespace wavetank {

/// Shows sand over the tank, at the level of calm water, which is where the nodal lines are. It is one picture, since
/// thousands of small triangles are slow without a GPU.
class SandPicture {
public:
    void draw(const Sand& sand, const Gui& gui, Area area, const Scene& scene, const Problem& problem);

private:
    std::vector<unsigned char> texels_;
    std::optional<gl::Texture> texture_;
};

}  // namespace wavetank
