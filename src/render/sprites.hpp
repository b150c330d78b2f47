#pragma once

#include <span>

#include "render/tank_view.hpp"

namespace wavetank {

/// Draws boats and floats on the flat view. That has neither depths nor anti-aliasing, so each is first drawn large
/// on a sheet that has depths, and then shrunk into place.
class Sprites {
public:
    /// `window` has the corners of the part of the tank that is shown, in fractions of the tank, and `viewport` is
    /// where that lies in what the canvas binds: a corner and a size.
    void draw(Workshop& workshop, const Framing& shot, glm::vec4 window, glm::ivec4 viewport);

private:
    struct Slot {
        const Rider* rider;
        glm::ivec2 corner;
        int side;
    };

    void draw_sheet(Workshop& workshop, const Framing& shot, std::span<const Slot> slots, int side);

    Target sheet_{"sprites"};
    gl::Texture depth_{"sprite depths"};
};

}  // namespace wavetank
