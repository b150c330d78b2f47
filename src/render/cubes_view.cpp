#include <fmt/format.h>

#include <glm/glm.hpp>
#include <string>

#include "render/cube_count.hpp"
#include "render/index_list.hpp"
#include "render/recent.hpp"
#include "render/world.hpp"

namespace wavetank {
namespace {

/// The three faces that can be seen, for a row of cubes. See cubes.vert for the corners' numbers.
IndexList make_cube_row(int count) {
    std::vector<std::uint32_t> indices;
    for (int cube = 0; cube < count; ++cube) {
        for (const int corner : {7, 6, 4, 7, 4, 5, 7, 5, 1, 7, 1, 3, 7, 0, 2, 7, 2, 6}) {
            indices.push_back(static_cast<std::uint32_t>(8 * cube + corner));
        }
    }
    return IndexList(indices);
}

PixelSize cube_counts(const Framing& shot) {
    return grid_over(shot.scene.tank.true_size(), cube_count(shot.scene, shot.quality));
}

/// The lower qualities shade plainly, which pays for more cubes.
std::string cube_variant(const Framing& shot) {
    const bool metal = shot.scene.view.metalness > 0;
    return fmt::format("CUBE_WALLS={:d} METAL={:d} PLAIN={:d}", shot.has_cube_walls(), metal,
                       !shot.quality.bicubic && !metal && !shot.has_cube_walls());
}

/// Columns that rise and fall with the water. An instance is a whole row, as each costs a software driver dearly.
class CubesView : public TankView {
public:
    void prepare(Workshop& workshop, const Framing& shot) override {
        const PixelSize counts = cube_counts(shot);
        average_field(workshop, shot, counts);
        world_.prepare(workshop, shot, shot.scene.view.shadows ? &levels_.texture() : nullptr);

        levels_.texture().bind(source_unit);
        quarters_.begin({2 * counts.width, 2 * counts.height}, GL_RGBA32F);
        if (shot.has_cube_walls()) workshop.objects.cubes(cube_count(shot.scene, shot.quality)).bind(coat_unit);
        const std::string defines = fmt::format("WALLS={:d} {}", workshop.objects.has_walls(), cube_variant(shot));
        World::set_uniforms(workshop.shaders.use_pass("cube_quarters.frag", defines), shot);
        workshop.shaders.fill();
        quarters_.texture().bind(source_unit);
    }

    void draw(Workshop& workshop, const Framing& shot) override {
        const PixelSize counts = cube_counts(shot);
        const IndexList& row = rows_.get(counts.width, [&] { return make_cube_row(counts.width); });
        const std::string variant = cube_variant(shot);
        const gl::Program& program = World::begin_shape(workshop, shot, "cubes.vert", variant);
        workshop.shaders.in_batches(counts.height, row.triangles(), [&](int first, int count) {
            program.set("u_first_row", first);
            row.draw_instances(count);
        });
        World::begin_shading(workshop, shot, "cubes.frag", variant);
        World::finish(workshop, shot);
    }

private:
    /// Along the rows, and then up the columns, so that no pixel has a long way to go.
    void average_field(Workshop& workshop, const Framing& shot, PixelSize counts) {
        const bool land = workshop.terrain.has_land();
        if (land) workshop.terrain.bind(workshop.shaders, shot.quality.bicubic);
        const auto run = [&](Target& target, const gl::Texture& source, PixelSize size, std::string_view defines) {
            source.bind(source_unit);
            target.begin(size, GL_R32F);
            const gl::Program& program = workshop.shaders.use_pass("cube_levels.frag", defines);
            program.set("u_counts", glm::ivec2(counts.width, counts.height));
            shot.set_wave(program);
            workshop.shaders.fill();
            target.texture().set_filter(GL_NEAREST);
        };
        run(strips_, shot.surface.field, {counts.width, shot.surface.field.height()}, "AXIS=0");
        run(levels_, strips_.texture(), counts, land ? "AXIS=1 LAND=1" : "AXIS=1");
    }

    World world_;
    Target strips_{"cube strips"};
    Target levels_{"cube levels"};
    Target quarters_{"cube quarters"};
    Recent<int, IndexList> rows_;
};

}  // namespace

std::unique_ptr<TankView> make_cubes_view() {
    return std::make_unique<CubesView>();
}

}  // namespace wavetank
