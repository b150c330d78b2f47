#include <fmt/format.h>

#include <glm/glm.hpp>

#include "render/index_list.hpp"
#include "render/recent.hpp"
#include "render/stage.hpp"

namespace wavetank {
namespace {

/// A grid with one more ring of vertices round it, which mesh.vert drops to the base to make the sides.
IndexList make_slab(PixelSize quads) {
    const auto width = static_cast<std::uint32_t>(quads.width + 2);
    const auto height = static_cast<std::uint32_t>(quads.height + 2);
    std::vector<std::uint32_t> indices;
    constexpr std::uint32_t band = 16;  // narrow, so that the row before is still in the vertex cache
    for (std::uint32_t left = 0; left < width; left += band) {
        for (std::uint32_t y = 0; y < height; ++y) {
            for (std::uint32_t x = left; x < std::min(left + band, width); ++x) {
                const std::uint32_t low = y * (width + 1) + x;
                const std::uint32_t high = low + width + 1;
                indices.insert(indices.end(), {low, low + 1, high + 1, low, high + 1, high});
            }
        }
    }
    return IndexList(indices);
}

/// A displaced grid. It may be much coarser than the field, because each pixel is lit by the field's own slope.
class MeshView : public TankView {
public:
    void draw(Workshop& workshop, const Shot& shot) override {
        stage_.prepare(workshop, shot, shot.surface.field);
        make_relief(workshop, shot);

        const int field_side = std::max(shot.surface.field.width(), shot.surface.field.height());
        const int side = std::min(shot.quality.mesh_side, std::max(3 * field_side, 128));
        const PixelSize quads = grid_over(shot.camera.tank_size(), side);
        Stage::begin_shape(workshop, shot, "mesh.vert").set("u_quads", glm::ivec2(quads.width, quads.height));
        glEnable(GL_CULL_FACE);
        slabs_.get(quads, [&] { return make_slab(quads); }).draw();
        glDisable(GL_CULL_FACE);
        Stage::finish(workshop, shot, "mesh.frag",
                      fmt::format("BICUBIC={:d} MEDIA={:d}", shot.quality.bicubic, workshop.objects.has_media()));
    }

private:
    void make_relief(Workshop& workshop, const Shot& shot) {
        // Samples much smaller than a pixel would only sparkle. Without bicubic filtering the relief carries the
        // shadows too, and must be fine enough for them.
        const PixelSize field{shot.surface.field.width(), shot.surface.field.height()};
        const int field_side = std::max(field.width, field.height);
        const int visible = static_cast<int>(std::min(2 * shot.magnification(), 1.0) * field_side);
        const int least = shot.quality.bicubic ? 8 : shot.quality.shadow_side;
        const int side = std::max(least, std::min(visible, shot.quality.field_side));
        const bool resample = side != field_side;
        relief_.begin(resample ? grid_over(shot.camera.tank_size(), side) : field, GL_RGBA32F);
        const gl::Program& program = workshop.shaders.use_pass("relief.frag", resample ? "RESAMPLE=1" : "");
        Stage::set_uniforms(program, shot);
        const glm::vec2 samples(std::min(field.width, relief_.texture().width()),
                                std::min(field.height, relief_.texture().height()));
        program.set("u_step", 1.0F / samples);
        workshop.shaders.fill();
        relief_.texture().bind(source_unit);
    }

    Stage stage_;
    Target relief_{"relief"};
    Recent<PixelSize, IndexList> slabs_;
};

}  // namespace

std::unique_ptr<TankView> make_mesh_view() {
    return std::make_unique<MeshView>();
}

}  // namespace wavetank
