#pragma once

#include <vector>

#include "base/vec2.hpp"
#include "render/pixels.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// Which part of the tank to paint, and how.
struct PaintJob {
    Vec2 low;  ///< the region's corners, in metres
    Vec2 high;
    PixelSize size;
    bool walls = true;  ///< false leaves them clear, for views that draw them as solids
    bool media = true;
    bool tinted = true;     ///< false only marks media, so that the colours in them match the legend
    double line_width = 0;  ///< of outlines, in texels
    bool sheen = false;     ///< paints one on polished walls, for a view that has no light
    bool on_paper = false;  ///< outlines are black, so that they print

    bool operator==(const PaintJob&) const = default;
};

/// The objects as an anti-aliased picture to lay over the waves: sRGB with premultiplied alpha, bottom row first.
std::vector<unsigned char> paint_objects(const Scene& scene, const PaintJob& job);

/// False for walls, and for a medium that only erases.
bool is_visible_medium(const Object& object);

inline bool is_polished(Finish finish) {
    return finish == Finish::gloss || finish == Finish::metal;
}

/// Its own, or else the one that stands for its material.
Color wall_color(const Object& wall);

/// The width to which thin walls are drawn: as they are simulated, and never too thin to show.
double thinnest_wall(const Tank& tank, double texel);

}  // namespace wavetank
