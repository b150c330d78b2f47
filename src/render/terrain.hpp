#pragma once

#include <glm/vec4.hpp>
#include <memory>
#include <tuple>

#include "render/pass.hpp"
#include "render/recent.hpp"
#include "render/sea_bed.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// The sea bed and the land as the textures of common/bed.glsl, kept until the bed changes.
class Terrain {
public:
    /// `bed` is null unless the tank is water.
    void update(const std::shared_ptr<const SeaBed>& bed, const Scene& scene);

    /// Whether there is a bed that is not level.
    [[nodiscard]] bool is_uneven() const { return bed_ && !bed_->is_level(); }
    [[nodiscard]] bool has_land() const { return bed_ && bed_->has_land(); }

    /// Binds u_bed and u_land, for an uneven bed. It may draw, so call it before choosing a target or a source.
    void bind(Shaders& shaders, bool fine);

    /// The land and the contours from above, with premultiplied alpha. `window` has the corners of the part shown, in
    /// fractions of the tank. `ink` is the contours' grey. It may draw, as bind() does.
    const gl::Texture& chart(Shaders& shaders, bool fine, glm::vec4 window, PixelSize size, float line_width,
                             float ink);

private:
    struct Layers {
        Target bed{"sea bed"};
        Target land{"land"};
    };

    std::shared_ptr<const SeaBed> bed_;
    Vec2 tank_;
    Scene coats_;  ///< the land that has a colour of its own, as walls
    gl::Texture samples_{"depths"};
    Target heights_{"bed heights"};
    Recent<bool, std::unique_ptr<Layers>> layers_;
    Recent<std::tuple<bool, glm::vec4, PixelSize, float, float>, std::unique_ptr<Target>> charts_;
};

}  // namespace wavetank
