#include <fmt/format.h>

#include <glm/glm.hpp>
#include <optional>
#include <utility>
#include <vector>

#include "color/colormap.hpp"
#include "render/sprites.hpp"
#include "render/tank_view.hpp"

namespace wavetank {
namespace {

/// The colour map seen from above. Objects are painted pixel for pixel, so they are sharp at any zoom.
class FlatView : public TankView {
public:
    void draw(Workshop& workshop, const Framing& shot) override {
        shot.canvas.bind();
        const View& view = shot.scene.view;
        const glm::vec4 ground = glm::dvec4(view.background.red, view.background.green, view.background.blue, 1) *
                                 (shot.canvas.transparent() ? 0.0 : 1.0);
        glClearColor(ground.r, ground.g, ground.b, ground.a);
        glEnable(GL_SCISSOR_TEST);
        glScissor(shot.canvas.corner().x, shot.canvas.corner().y, shot.canvas.size().width, shot.canvas.size().height);
        glClear(GL_COLOR_BUFFER_BIT);
        glDisable(GL_SCISSOR_TEST);

        // In pixels from the bottom left: the whole tank, and the part that is in the picture.
        const Vec2 tank = shot.camera.tank_size();
        const double scale = shot.camera.pixels_per_metre();
        const Pixel corner = shot.camera.project({}).value_or(Pixel{});
        const glm::dvec2 origin(corner.x, shot.canvas.size().height - corner.y);
        const glm::dvec2 span = glm::dvec2(tank.x, tank.y) * scale;
        const glm::dvec2 picture(shot.canvas.size().width, shot.canvas.size().height);
        const glm::ivec2 first(glm::clamp(glm::round(origin), {0, 0}, picture));
        const glm::ivec2 count = glm::ivec2(glm::clamp(glm::round(origin + span), {0, 0}, picture)) - first;
        if (count.x <= 0 || count.y <= 0) return;
        const glm::dvec2 low = glm::dvec2(first) - origin;
        const glm::dvec2 high = low + glm::dvec2(count);

        const bool objects = workshop.objects.has_walls() || workshop.objects.has_media();
        if (objects) {
            const bool paper = view.look == Look::paper;
            const PaintJob job{.low = Vec2{low.x, low.y} / scale,
                               .high = Vec2{high.x, high.y} / scale,
                               .size = {count.x, count.y},
                               .tinted = false,
                               .line_width = std::max(1.5, std::min(picture.x, picture.y) / 450) * (paper ? 1.4 : 1),
                               .sheen = true,
                               .on_paper = paper};
            workshop.objects.paint(job).bind(paint_unit);
        }
        const glm::vec4 window(low / span, high / span);
        const auto line_width = static_cast<float>(std::max(1.0, std::min(picture.x, picture.y) / 700));
        const bool chart =
            workshop.terrain.has_land() || (shot.surface.bed && shot.surface.bed->contour_interval() > 0);
        if (chart) {
            const float ink = colormap_color(view.colormap, 0, shot.surface.scale).green > 0.6 ? 0 : 1;
            workshop.terrain.chart(workshop.shaders, shot.quality.bicubic, window, {count.x, count.y}, line_width, ink)
                .bind(source_unit);
            shot.canvas.bind();
        }
        const bool cyclic = shot.surface.scale == ColorScale::cyclic;
        const gl::Program& program = workshop.shaders.use_pass(
            "flat.frag", fmt::format("CHART={:d} OBJECTS={:d} BICUBIC={:d} SHRINK={:d} CONTOURS={:d} CYCLIC={:d}",
                                     chart, objects, shot.quality.bicubic && shot.magnification() > 2,
                                     shot.quality.bicubic && shot.magnification() < 0.6, view.contours > 0, cyclic));
        bind_palette({view.colormap, shot.surface.wavelength}, shot.surface.scale);
        program.set("u_contours", static_cast<float>(view.contours));
        program.set("u_line_width", line_width);
        shot.set_wave(program);
        program.set("u_window", window);
        const glm::ivec2 start = shot.canvas.corner() + first;
        program.set("u_first_pixel", start);
        glViewport(start.x, start.y, count.x, count.y);
        workshop.shaders.fill();
        if (!workshop.riders.all().empty()) sprites_.draw(workshop, shot, window, {start, count});
    }

private:
    void bind_palette(const Palette& colormap, ColorScale scale) {
        if (colors_ != std::pair(colormap, scale)) {
            constexpr int entries = 1023;  // odd, so that one is exactly zero
            std::vector<float> texels;
            for (int i = 0; i < entries; ++i) {
                const Color color = colormap_color(colormap, 2.0 * i / (entries - 1) - 1, scale);
                for (const double part : {color.red, color.green, color.blue, 1.0})
                    texels.push_back(static_cast<float>(part));
            }
            palette_.resize(entries, 1, GL_RGBA8);
            palette_.upload(texels);
            colors_ = {colormap, scale};
        }
        palette_.bind(palette_unit);
    }

    Sprites sprites_;
    gl::Texture palette_{"palette"};
    std::optional<std::pair<Palette, ColorScale>> colors_;
};

}  // namespace

std::unique_ptr<TankView> make_flat_view() {
    return std::make_unique<FlatView>();
}

}  // namespace wavetank
