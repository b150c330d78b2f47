#include "render/renderer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <string>
#include <vector>

#include "io/image_read.hpp"
#include "render/proportions.hpp"
#include "render/tank_view.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// An offscreen buffer of this many pixels takes 400 MB. Larger pictures are supersampled only in tiles.
constexpr double max_offscreen_pixels = 7680 * 4320;

std::unique_ptr<TankView> make_view(ViewMode mode) {
    switch (mode) {
        case ViewMode::water: return make_water_view();
        case ViewMode::mesh: return make_mesh_view();
        case ViewMode::cubes: return make_cubes_view();
        case ViewMode::flat: break;
    }
    return make_flat_view();
}

/// Real water is drawn at its true depth where that is neither too thin to see nor too deep to see into.
float room_for_water(const Scene& scene, const Surface& surface) {
    if (!surface.bed) return Proportions::most_room;
    const Vec2 tank = scene.tank.true_size();
    return static_cast<float>(std::clamp(surface.bed->deepest() / std::max(tank.x, tank.y) - 0.015, 0.035, 0.06));
}

std::vector<PictureTile> tiles_of(PixelSize size, const Camera& camera, const Quality& quality, int max_side) {
    if (camera.is_flat() || quality.tile_side == 0) return {{.size = size}};
    return cut_into_tiles(size, static_cast<int>(std::min(quality.tile_side, max_side) / quality.render_scale));
}

/// Returns what is to be said of those that cannot be shown.
std::optional<std::string> update_pictures(Workshop& workshop, const Scene& scene, int max_side, bool transparent) {
    std::optional<std::string> of_sky = workshop.sky.update(scene, max_side, transparent);
    const auto of_drape = workshop.drape.update(scene.folder, scene.view.picture, std::min(max_side, 4096), read_image);
    if (!of_drape) return of_sky;
    return fmt::format("cannot show the picture: {}{}", *of_drape, of_sky ? "; " + *of_sky : "");
}

ViewMode mode_drawn(const View& view, const Surface& surface) {
    if (view.is_outdoors()) return ViewMode::water;
    // An intensity or a phase is no surface that light could pass through.
    return view.mode == ViewMode::water && surface.scale != ColorScale::diverging ? ViewMode::mesh : view.mode;
}

bool blurs(const View& view, const Quality& quality) {
    return quality.lens_taps > 0 && view.blur > 0 && view.mode != ViewMode::flat;
}

bool blooms(const View& view, const Quality& quality) {
    return quality.lens_taps > 0 && view.bloom > 0;
}

/// And then what the lens does to the whole picture.
void draw_tiles(TankView& view, Workshop& workshop, Framing& shot, const std::vector<PictureTile>& tiles) {
    const bool blurred = blurs(shot.scene.view, shot.quality);
    view.prepare(workshop, shot);
    for (const PictureTile& tile : tiles) {
        shot.tile = tile;
        glFrontFace(shot.offscreen.like_window && !shot.camera.is_flat() ? GL_CW : GL_CCW);
        view.draw(workshop, shot);
        glFrontFace(GL_CCW);
        if (blurred) workshop.depth_of_field.measure(workshop.shaders, shot);
        if (tiles.size() > 1) glFlush();  // Windows resets a device that one submission keeps busy for two seconds
    }
    if (blurred) workshop.depth_of_field.blur(workshop.shaders, shot.canvas, shot.quality.lens_taps);
    if (blooms(shot.scene.view, shot.quality)) workshop.bloom.add(workshop.shaders, shot.canvas, shot.scene.view.bloom);
}

}  // namespace

Renderer::Renderer(const gl::Device& device)
    : max_side_(device.max_texture_size), workshop_(std::make_unique<Workshop>(device.software)) {}

Renderer::~Renderer() = default;

TankView& Renderer::view_for(ViewMode mode) {
    std::unique_ptr<TankView>& view = views_[mode];
    if (!view) view = make_view(mode);
    return *view;
}

PixelSize Renderer::offscreen_size(PixelSize size, const Quality& quality) const {
    const double width = std::ceil(size.width * quality.render_scale);
    const double height = std::ceil(size.height * quality.render_scale);
    const bool fits = std::max(width, height) <= max_side_ && width * height <= max_offscreen_pixels;
    return fits ? PixelSize{static_cast<int>(width), static_cast<int>(height)} : size;
}

void Renderer::draw(Canvas& canvas, PixelSize size, const Scene& scene, const Surface& surface,
                    const Quality& quality) {
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > max_side_) {
        throw InputError(
            fmt::format("cannot draw a picture of {}x{}: this graphics device allows 1 to {} pixels a side", size.width,
                        size.height, max_side_));
    }
    canvas.camera_.reset();
    const Camera camera(scene.view, scene.tank.true_size(), size);
    canvas.resize(size, canvas.offered_ && !camera.is_flat());
    canvas.in_window_.reset();
    bool direct = true;
    const std::vector<PictureTile> tiles = tiles_of(size, camera, quality, max_side_);
    std::optional<std::string> drape_failure;
    if (!camera.is_flat()) {
        const PixelSize offscreen = offscreen_size(tiles.front().size, quality);
        direct = tiles.size() == 1 && offscreen == size && !quality.smooth_edges;
        canvas.offscreen_.resize(offscreen, canvas.like_window_, direct ? &canvas.picture_ : nullptr);
        drape_failure = update_pictures(*workshop_, scene, max_side_, canvas.transparent());
    }
    canvas.tiled_ = tiles.size() > 1;
    for (const GLenum feature : {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_SCISSOR_TEST}) glDisable(feature);
    workshop_->objects.update(scene);
    workshop_->terrain.update(surface.bed, scene);
    workshop_->riders.update(scene, surface.boats);
    surface.field.bind(field_unit);
    // Walls and riders are drawn against the water's depths, which the window does not have.
    const bool bare = !workshop_->objects.has_walls() && workshop_->riders.all().empty();
    const bool has_effects = blurs(scene.view, quality) || blooms(scene.view, quality);
    if (!has_effects && (camera.is_flat() || (direct && bare))) canvas.in_window_ = canvas.offered_;

    const Proportions heights(scene.view, room_for_water(scene, surface));
    const float ground = std::max(bare ? Proportions::limit * heights.wave : heights.wall,
                                  workshop_->terrain.has_land() ? Proportions::land : 0);
    const float top = ground + workshop_->riders.tallest();
    Framing shot{scene,         surface,
                 quality,       camera,
                 canvas,        canvas.offscreen_,
                 tiles.front(), heights,
                 top,           workshop_->riders.overhang()};
    draw_tiles(view_for(mode_drawn(scene.view, surface)), *workshop_, shot, tiles);
    canvas.bind();
    canvas.camera_ = camera;
    if (drape_failure) throw DrapeError(*drape_failure);
}

std::optional<Vec2> Renderer::pick(const Canvas& canvas, Pixel pixel) {
    const PixelSize size = canvas.size();
    const bool in_picture = pixel.x >= 0 && pixel.y >= 0 && pixel.x < size.width && pixel.y < size.height;
    if (!canvas.camera_ || !in_picture) return std::nullopt;
    const Camera& camera = *canvas.camera_;
    const Vec2 tank = camera.tank_size();
    const auto within = [&](Vec2 point) {
        return Vec2{std::clamp(point.x, 0.0, tank.x), std::clamp(point.y, 0.0, tank.y)};
    };
    if (camera.is_flat() || canvas.tiled_) {
        const std::optional<Vec2> point = camera.on_plane(pixel);
        return point && within(*point) == *point ? point : std::nullopt;
    }
    const double depth = canvas.offscreen_.depth_at(pixel.x / size.width, pixel.y / size.height);
    if (depth >= 1) return std::nullopt;
    const glm::dvec3 seen = camera.unproject(pixel, depth);
    const Vec2 point{seen.x, seen.y};
    // Outdoors there is water beside the tank too.
    if (length(within(point) - point) > 0.01 * std::max(tank.x, tank.y)) return std::nullopt;
    return within(point);
}

double Renderer::marker_height(const Scene& scene) {
    if (scene.view.mode == ViewMode::flat) return 0;
    const Vec2 tank = scene.tank.true_size();
    return Proportions(scene.view).wall * std::max(tank.x, tank.y);
}

}  // namespace wavetank
