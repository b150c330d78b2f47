#pragma once

#include <glm/mat3x3.hpp>
#include <glm/vec4.hpp>
#include <memory>
#include <optional>
#include <string>

#include "render/drape.hpp"
#include "render/pass.hpp"
#include "render/recent.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// What water mirrors: a room of the background's colour, the scenery's sky, or the panorama. Outdoors it is the
/// backdrop too.
class Sky {
public:
    /// Returns why the panorama cannot be shown, only the first time that it cannot. The scenery then stands in.
    /// A `transparent` picture has no background, and gets a dark room.
    std::optional<std::string> update(const Scene& scene, int max_side, bool transparent);

    /// Changes whenever the sky does.
    [[nodiscard]] int edition() const { return edition_; }

    /// The unit vector towards the sun or the moon, and the share of its light that gets through the clouds.
    [[nodiscard]] glm::vec4 sun() const;

    /// A panorama has its sun in the picture.
    [[nodiscard]] bool has_sun() const { return weather_.kind != Kind::panorama; }

    /// Binds u_sky of common/sky_map.glsl. It may draw, so call it before choosing a target.
    void bind(Shaders& shaders, bool fine);

    /// Fills the viewport. `rays` takes a point (x, y, 1) of clip space to the direction in which it lies.
    void draw(Shaders& shaders, const glm::mat3& rays) const;

private:
    /// The number of SKY in sky.frag.
    enum class Kind { room, sea, lake, panorama };

    struct Weather {
        Kind kind = Kind::room;
        Light light = Light::studio;
        Color room;
        double clouds = 0;
        double turn = 0;
        int panorama_edition = 0;

        bool operator==(const Weather&) const = default;
    };

    const gl::Program& use(Shaders& shaders, bool backdrop) const;

    Drape panorama_;
    Weather weather_;
    int edition_ = 1;
    Recent<bool, std::unique_ptr<Target>> maps_;
    const gl::Texture* bound_ = nullptr;  ///< one of maps_, or null
};

}  // namespace wavetank
