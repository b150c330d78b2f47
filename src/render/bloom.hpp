#pragma once

#include <vector>

#include "render/canvas.hpp"
#include "render/pass.hpp"

namespace wavetank {

/// The light that a lens scatters round what is bright. It is gathered from the finished picture, so it crosses the
/// tiles, and on grids of fixed sizes, so it looks the same in a picture of any size.
class Bloom {
public:
    /// `strength` is from 0 to 1. Over a transparent background the glow brings its own alpha.
    void add(Shaders& shaders, const Canvas& canvas, double strength);

private:
    std::vector<Target> levels_;  ///< each half as wide as the one before
};

}  // namespace wavetank
