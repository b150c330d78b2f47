#pragma once

#include <map>
#include <memory>
#include <optional>

#include "gl/device.hpp"
#include "render/camera.hpp"
#include "render/canvas.hpp"
#include "render/quality.hpp"
#include "render/surface.hpp"
#include "scene/scene.hpp"
#include "wavetank/error.hpp"

namespace wavetank {

class TankView;
struct Workshop;

/// `view.picture` or `view.panorama` cannot be read. The frame has been drawn without it, and so are the next ones,
/// with no error.
class DrapeError : public InputError {
public:
    using InputError::InputError;
};

/// Draws a scene as its `view` says, to any number of canvases. Its context must be current whenever it is used.
class Renderer {
public:
    explicit Renderer(const gl::Device& device);
    Renderer(const Renderer&) = delete;
    Renderer(Renderer&&) = delete;
    Renderer& operator=(const Renderer&) = delete;
    Renderer& operator=(Renderer&&) = delete;
    ~Renderer();

    /// Draws as Camera(scene.view, scene.tank.true_size(), size) sees it, and leaves the canvas bound.
    /// Throws an InputError if the device cannot make a picture of this size, or a DrapeError.
    void draw(Canvas& canvas, PixelSize size, const Scene& scene, const Surface& surface, const Quality& quality);

    /// The point of the tank that the latest picture shows at a pixel: on a wave, a cube or a wall.
    /// Nothing beside the tank.
    [[nodiscard]] static std::optional<Vec2> pick(const Canvas& canvas, Pixel pixel);

    /// The z, in metres, that clears every wave and wall: where the head of a marker belongs. 0 in the flat view.
    [[nodiscard]] static double marker_height(const Scene& scene);

private:
    TankView& view_for(ViewMode mode);
    [[nodiscard]] PixelSize offscreen_size(PixelSize size, const Quality& quality) const;

    int max_side_;
    std::unique_ptr<Workshop> workshop_;
    std::map<ViewMode, std::unique_ptr<TankView>> views_;
};

}  // namespace wavetank
