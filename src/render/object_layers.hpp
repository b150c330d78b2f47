#pragma once

#include <map>
#include <set>
#include <utility>

#include "gl/objects.hpp"
#include "render/object_paint.hpp"
#include "render/recent.hpp"
#include "scene/scene.hpp"

namespace wavetank {

/// The scene's visible walls and media in the forms that views draw, each made when first asked for and kept until the
/// objects change.
class ObjectLayers {
public:
    void update(const Scene& scene);

    [[nodiscard]] bool has_walls() const { return has_walls_; }
    [[nodiscard]] bool has_media() const { return has_media_; }
    /// Whether a medium shows in more than its depth: by its damping, or by a colour of its own.
    [[nodiscard]] bool has_tints() const { return has_tints_; }
    /// Those that the walls have.
    [[nodiscard]] const std::set<Finish>& finishes() const { return finishes_; }

    const gl::Texture& paint(const PaintJob& job);

    /// Red is how much of a texel the walls cover, and green is that blurred, for the shade at their feet. With
    /// `cubes`, the walls are built of that many along the tank's longer side.
    const gl::Texture& footprint(int side, int cubes = 0);

    /// As wall_cubes() gives it.
    const gl::Texture& cubes(int side);

    /// As wall_distances() gives it.
    const gl::Texture& ground(int side);

    /// Draws the walls of one finish, as triangles of WallVertex, with the current program.
    void draw_walls(int side, Finish finish);

private:
    struct Solids {
        gl::VertexArray layout{"walls"};
        gl::Buffer vertices{"walls"};
        std::map<Finish, std::pair<GLint, GLsizei>> ranges;  ///< the first vertex, and how many
    };

    Scene scene_;  ///< only what objects depend on
    bool has_walls_ = false;
    bool has_media_ = false;
    bool has_tints_ = false;
    std::set<Finish> finishes_;
    Recent<PaintJob, gl::Texture> paints_;
    Recent<std::pair<int, int>, gl::Texture> footprints_;
    Recent<int, gl::Texture> cubes_;
    Recent<int, gl::Texture> grounds_;
    Recent<int, Solids> solids_;
};

}  // namespace wavetank
