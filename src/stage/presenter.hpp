#pragma once

#include <vector>

#include "render/renderer.hpp"
#include "sim/simulation.hpp"
#include "stage/gain.hpp"

namespace wavetank {

/// Draws a running simulation, whichever solver it is on.
class Presenter {
public:
    explicit Presenter(const gl::Device& device);

    /// Shows the field at `time`, which may lie between the last two steps. That keeps slow motion smooth.
    void draw(Canvas& canvas, PixelSize size, Simulation& simulation, double time, const Gain& gain,
              const Quality& quality);

private:
    void update_field(Simulation& simulation, double time, int side);

    int largest_side_;
    Renderer renderer_;
    gl::Texture field_{"field"};
    std::vector<float> texels_;
};

}  // namespace wavetank
