#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "scene/geometry/outline.hpp"
#include "scene/geometry/pixel_map.hpp"

namespace wavetank {

/// How far waves of index 1 go in a step of the program that the channels convention comes from, in pixels.
inline constexpr double channel_step = 0.562;

/// The walls or the media of a picture, in its own pixels, so that it serves at any place, size and angle.
struct PictureLayer {
    Vec2 pixels;  ///< across and up
    std::vector<Contour> rims;
    std::vector<std::vector<float>> depths;  ///< for walls: depth_behind() of each side of each outline
    std::optional<double> sole_index;        ///< the index, if all the media have the same
    PixelMap index_levels;
    PixelMap damping_levels;  ///< only in the channels convention
};

/// The rims of `picture.layer` in the tank. Lines are thickened to `thinnest`; what is thicker stays as it is.
std::vector<Contour> layer_outline(const Object& picture, double thinnest);

/// The index and the damping that the pixels of a mapped layer give.
class LayerMap {
public:
    LayerMap(const Object& picture, const Tank& tank);

    [[nodiscard]] double index_at(Vec2 point) const;
    [[nodiscard]] double damping_at(Vec2 point) const { return attenuation_at(point) * speed_; }
    [[nodiscard]] double attenuation_at(Vec2 point) const;

private:
    [[nodiscard]] Vec2 pixel_of(Vec2 point) const;

    std::shared_ptr<const PictureLayer> layer_;
    Convention convention_;
    Vec2 center_;
    Vec2 turn_;
    Vec2 pixel_;
    double steps_per_metre_;
    double speed_;
};

/// The index that a level of red stands for in the channels convention.
double channel_index(int red);
/// The index that a medium of this paleness has in a drawing.
double drawn_index(int paleness);

}  // namespace wavetank
