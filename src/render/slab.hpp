#pragma once

#include "render/index_list.hpp"
#include "render/recent.hpp"
#include "render/tank_view.hpp"

namespace wavetank {

/// The water as a displaced grid with upright sides. The grid may be much coarser than the field, because each pixel
/// is lit by the relief, which has the field's own slope.
class Slab {
public:
    /// Returns relief.frag's program, in use and ready but for what clear water needs. Follow it with finish_relief().
    const gl::Program& begin_relief(Workshop& workshop, const Framing& shot);
    const gl::Texture& finish_relief(const Workshop& workshop, const Framing& shot);

    /// Draws the depth alone, and leaves the relief bound.
    void draw_shape(Workshop& workshop, const Framing& shot);

private:
    Target shrunk_{"shrunk field"};
    Target relief_{"relief"};
    Recent<PixelSize, IndexList> grids_;
};

}  // namespace wavetank
