#pragma once

#include <memory>

#include "render/bloom.hpp"
#include "render/camera.hpp"
#include "render/canvas.hpp"
#include "render/depth_of_field.hpp"
#include "render/drape.hpp"
#include "render/object_layers.hpp"
#include "render/pass.hpp"
#include "render/proportions.hpp"
#include "render/quality.hpp"
#include "render/riders.hpp"
#include "render/sky.hpp"
#include "render/surface.hpp"
#include "render/terrain.hpp"
#include "render/tiles.hpp"

namespace wavetank {

/// The OpenGL resources that views share, and keep from one frame to the next.
struct Workshop {
    explicit Workshop(bool software) : shaders(software) {}

    Shaders shaders;
    ObjectLayers objects;
    Drape drape;
    Sky sky;
    Terrain terrain;
    Riders riders;
    DepthOfField depth_of_field;
    Bloom bloom;
};

/// What one picture is to show.
struct Framing {
    const Scene& scene;
    const Surface& surface;
    const Quality& quality;
    const Camera& camera;
    const Canvas& canvas;
    Offscreen& offscreen;  ///< the canvas's, ready for a 3-D view
    PictureTile tile;      ///< the part of the picture that the offscreen buffer is for
    Proportions heights;
    float top;       ///< the height that nothing drawn passes, in longer sides of the tank
    float overhang;  ///< and how far anything reaches beyond its sides

    /// Sets the uniforms of common/wave.glsl.
    void set_wave(const gl::Program& program) const {
        program.set("u_level", static_cast<float>(surface.level));
        program.set("u_gain", static_cast<float>(1 / std::max(surface.range, 1e-35)));
    }

    /// Whether the water is drawn clear, with the floor in view.
    [[nodiscard]] bool is_clear() const {
        return scene.view.mode == ViewMode::water && surface.scale == ColorScale::diverging;
    }
    /// Whether that floor is the bed of real water.
    [[nodiscard]] bool shows_bed() const { return is_clear() && surface.bed; }

    /// Whether the walls are among the cubes, and not prisms.
    [[nodiscard]] bool has_cube_walls() const { return scene.view.mode == ViewMode::cubes && scene.view.cube_objects; }

    /// How many pixels wide a sample of the field looks.
    [[nodiscard]] double magnification() const {
        return camera.pixels_per_metre() * scene.tank.size.x / surface.field.width();
    }
};

/// One way to draw the tank.
class TankView {
public:
    TankView() = default;
    TankView(const TankView&) = delete;
    TankView(TankView&&) = delete;
    TankView& operator=(const TankView&) = delete;
    TankView& operator=(TankView&&) = delete;
    virtual ~TankView() = default;

    /// Does what all the tiles of a picture share. The field is already bound.
    virtual void prepare(Workshop&, const Framing&) {}

    /// Covers every pixel of the tile.
    virtual void draw(Workshop& workshop, const Framing& shot) = 0;
};

std::unique_ptr<TankView> make_mesh_view();
std::unique_ptr<TankView> make_cubes_view();
std::unique_ptr<TankView> make_flat_view();
std::unique_ptr<TankView> make_water_view();

}  // namespace wavetank
