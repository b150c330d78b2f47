#pragma once

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include "render/index_list.hpp"
#include "render/outskirts.hpp"
#include "render/pass.hpp"
#include "render/recent.hpp"

namespace wavetank {

inline constexpr float water_index = 4.0F / 3;

/// Sunlight on a tank of water. Lengths are in longer sides of the tank.
struct Sunlight {
    Vec2 extent{1, 1};
    glm::vec3 sun{0, 0, 1};  ///< the unit vector towards it
    float depth = 0;
    int rays = 0;                        ///< along the longer side
    bool smooth = false;                 ///< whether to interpolate the relief bicubically
    const gl::Texture* walls = nullptr;  ///< ObjectLayers::ground, if there are any
    bool shadows = true;
    float wall_height = 0;
    bool uneven = false;  ///< the floor is the bed that Terrain has bound, and `depth` is its greatest
    float focus = 1;      ///< a factor on how far the waves move the light
    Outskirts outskirts;

    /// How far it goes sideways for each unit of depth, under still water.
    [[nodiscard]] glm::vec2 run() const;
};

/// Finds the light on the floor. A grid of rays is refracted at the surface and drawn where it lands, each triangle
/// as much brighter as it has become smaller. Where the grid folds over, the layers add up.
class Caustics {
public:
    /// `relief` has the surface's slope in green and blue, and in alpha a factor on how far that moves the light.
    /// The result spans the floor. Its colour is 1 under still water, and its alpha is the share of the sky.
    /// Outdoors the walls' shadows are in alpha alone.
    const gl::Texture& cast(Shaders& shaders, const gl::Texture& relief, const Sunlight& light);

private:
    Target beams_{"caustics"};
    Target means_{"caustic means"};
    Target light_{"floor light"};
    Recent<PixelSize, IndexList> grids_;
};

}  // namespace wavetank
