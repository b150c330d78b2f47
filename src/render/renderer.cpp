#include "render/renderer.hpp"

#include <fmt/format.h>

#include "render/proportions.hpp"
#include "render/tank_view.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

/// Four samples of colour and depth for this many pixels take just over a gigabyte.
constexpr double max_multisampled_pixels = 7680 * 4320;

std::unique_ptr<TankView> make_view(ViewMode mode) {
    switch (mode) {
        case ViewMode::mesh: return make_mesh_view();
        case ViewMode::cubes: return make_cubes_view();
        case ViewMode::flat: break;
    }
    return make_flat_view();
}

PixelSize scaled_size(PixelSize size, double scale) {
    return {static_cast<int>(std::ceil(size.width * scale)), static_cast<int>(std::ceil(size.height * scale))};
}

}  // namespace

Renderer::Renderer(const gl::Device& device) : device_(device), workshop_(std::make_unique<Workshop>()) {}

Renderer::~Renderer() = default;

TankView& Renderer::view_for(ViewMode mode) {
    std::unique_ptr<TankView>& view = views_[mode];
    if (!view) view = make_view(mode);
    return *view;
}

int Renderer::samples_for(PixelSize size, const Quality& quality) const {
    const bool affordable = static_cast<double>(size.width) * size.height <= max_multisampled_pixels;
    return quality.antialiasing >= Antialiasing::multisample && affordable ? std::min(4, device_.max_samples) : 0;
}

void Renderer::draw(Canvas& canvas, PixelSize size, const Scene& scene, const Surface& surface,
                    const Quality& quality) {
    if (std::min(size.width, size.height) < 1 || std::max(size.width, size.height) > device_.max_texture_size) {
        throw InputError(
            fmt::format("cannot draw a picture of {}x{}: this graphics device allows 1 to {} pixels a side", size.width,
                        size.height, device_.max_texture_size));
    }
    canvas.camera_.reset();
    canvas.resize(size);
    const Camera camera(scene.view, scene.tank.true_size(), size);
    const Shot shot{scene, surface, quality, camera, size};
    for (const GLenum feature : {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST, GL_SCISSOR_TEST}) glDisable(feature);
    workshop_->objects.update(scene);
    workshop_->palette.bind(scene.view);
    surface.field.bind(field_unit);

    TankView& view = view_for(scene.view.mode);
    view.prepare(*workshop_, shot);
    if (camera.is_flat()) {
        canvas.bind();
        view.draw(*workshop_, shot);
    } else {
        draw_with_depth(canvas, view, shot);
    }
    canvas.bind();
    canvas.camera_ = camera;
}

void Renderer::draw_with_depth(Canvas& canvas, TankView& view, const Shot& shot) {
    const auto [width, height] = shot.size;
    const Quality& quality = shot.quality;
    const int samples = samples_for(shot.size, quality);
    const bool stretch = samples == 0 && quality.render_scale < 1;
    const bool filter = samples == 0 && !stretch && quality.antialiasing == Antialiasing::edges;
    const PixelSize draft = stretch ? scaled_size(shot.size, quality.render_scale) : shot.size;
    canvas.begin_draft(draft, samples, !stretch && !filter);

    const bool shade_samples = samples > 0 && quality.antialiasing == Antialiasing::supersample && device_.major >= 4;
    if (shade_samples) {
        glEnable(GL_SAMPLE_SHADING);
        glMinSampleShading(1);
    }
    glClear(GL_DEPTH_BUFFER_BIT);
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    view.draw(*workshop_, shot);
    glDisable(GL_DEPTH_TEST);
    if (shade_samples) glDisable(GL_SAMPLE_SHADING);

    canvas.bind();
    if (filter) {
        canvas.draft_.color.bind(source_unit);
        workshop_->shaders.use_pass("smooth_edges.frag");
        workshop_->shaders.fill();
    } else if (samples > 0 || stretch) {
        canvas.draft_.framebuffer.bind(GL_READ_FRAMEBUFFER);
        glBlitFramebuffer(0, 0, draft.width, draft.height, 0, 0, width, height, GL_COLOR_BUFFER_BIT,
                          stretch ? GL_LINEAR : GL_NEAREST);
    }
}

std::optional<Vec2> Renderer::pick(const Canvas& canvas, Pixel pixel) {
    const PixelSize size = canvas.size();
    const bool in_picture = pixel.x >= 0 && pixel.y >= 0 && pixel.x < size.width && pixel.y < size.height;
    if (!canvas.camera_ || !in_picture) return std::nullopt;
    const Camera& camera = *canvas.camera_;
    const double depth = camera.is_flat() ? 0.5 : canvas.depth_at(pixel);
    if (depth >= 1) return std::nullopt;
    const glm::dvec3 seen = camera.unproject(pixel, depth);
    const Vec2 tank = camera.tank_size();
    const Vec2 point{std::clamp(seen.x, 0.0, tank.x), std::clamp(seen.y, 0.0, tank.y)};
    if (camera.is_flat() && point != Vec2{seen.x, seen.y}) return std::nullopt;
    return point;
}

double Renderer::marker_height(const Scene& scene) {
    if (scene.view.mode == ViewMode::flat) return 0;
    const Vec2 tank = scene.tank.true_size();
    return Proportions(scene.view).wall * std::max(tank.x, tank.y);
}

}  // namespace wavetank
