#pragma once

#include "render/canvas.hpp"
#include "render/pass.hpp"

namespace wavetank {

struct Framing;

/// The blur of a thin lens. Each tile leaves its circles of confusion, and the whole picture is blurred at the end.
class DepthOfField {
public:
    /// Takes the depths of the tile that has just been drawn.
    void measure(Shaders& shaders, const Framing& shot);

    /// `taps` is the most samples that a pixel takes.
    void blur(Shaders& shaders, const Canvas& canvas, int taps);

private:
    Target circles_{"circles of confusion"};
    Target light_{"light to blur"};
};

}  // namespace wavetank
