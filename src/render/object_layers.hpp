#pragma once

#include "gl/objects.hpp"
#include "render/object_paint.hpp"
#include "render/recent.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// The scene's walls and media in the forms that views draw, each made when first asked for and kept until the
/// objects change.
class ObjectLayers {
public:
    void update(const Scene& scene);

    [[nodiscard]] bool has_walls() const { return has_walls_; }
    [[nodiscard]] bool has_media() const { return has_media_; }
    [[nodiscard]] bool has_damping() const { return has_damping_; }

    const gl::Texture& paint(const PaintJob& job);

    /// Red is how much of a texel the walls cover, and green is that blurred, for the shade at their feet.
    const gl::Texture& footprint(int side);

    /// As wall_distances() gives it.
    const gl::Texture& ground(int side);

    /// Draws triangles of WallVertex with the current program.
    void draw_walls(int side);

private:
    struct Solids {
        gl::VertexArray layout{"walls"};
        gl::Buffer vertices{"walls"};
    };

    Scene scene_;  ///< only what objects depend on
    bool has_walls_ = false;
    bool has_media_ = false;
    bool has_damping_ = false;
    Recent<PaintJob, gl::Texture> paints_;
    Recent<int, gl::Texture> footprints_;
    Recent<int, gl::Texture> grounds_;
    Recent<int, Solids> solids_;
};

}  // namespace wavetank
