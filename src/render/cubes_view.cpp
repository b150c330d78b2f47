#include <glm/glm.hpp>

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
    const Tank& tank = shot.scene.tank;
    const int cells = std::max(tank.resolution, tank.rows());
    return grid_over(tank.true_size(), std::min({shot.scene.view.cubes > 0 ? shot.scene.view.cubes : 128,
                                                 shot.quality.max_cubes, cells}));
}

/// Columns that rise and fall with the water. An instance is a whole row, as each costs a software driver dearly.
class CubesView : public TankView {
public:
    void prepare(Workshop& workshop, const Framing& shot) override {
        const PixelSize counts = cube_counts(shot);
        const bool land = workshop.terrain.has_land();
        if (land) workshop.terrain.bind(workshop.shaders, shot.quality.bicubic);
        levels_.begin(counts, GL_R32F);
        const gl::Program& program = workshop.shaders.use_pass("cube_levels.frag", land ? "LAND=1" : "");
        program.set("u_counts", glm::ivec2(counts.width, counts.height));
        shot.set_wave(program);
        workshop.shaders.fill();
        levels_.texture().set_filter(GL_NEAREST);
        world_.prepare(workshop, shot, shot.scene.view.shadows ? &levels_.texture() : nullptr);

        levels_.texture().bind(source_unit);
        quarters_.begin({2 * counts.width, 2 * counts.height}, GL_RGBA32F);
        const bool walls = workshop.objects.has_walls();
        World::set_uniforms(workshop.shaders.use_pass("cube_quarters.frag", walls ? "" : "WALLS=0"), shot);
        workshop.shaders.fill();
        quarters_.texture().bind(source_unit);
    }

    void draw(Workshop& workshop, const Framing& shot) override {
        const PixelSize counts = cube_counts(shot);
        const IndexList& row = rows_.get(counts.width, [&] { return make_cube_row(counts.width); });
        const gl::Program& program = World::begin_shape(workshop, shot, "cubes.vert");
        workshop.shaders.in_batches(counts.height, row.triangles(), [&](int first, int count) {
            program.set("u_first_row", first);
            row.draw_instances(count);
        });
        World::begin_shading(workshop, shot, "cubes.frag");
        World::finish(workshop, shot);
    }

private:
    World world_;
    Target levels_{"cube levels"};
    Target quarters_{"cube quarters"};
    Recent<int, IndexList> rows_;
};

}  // namespace

std::unique_ptr<TankView> make_cubes_view() {
    return std::make_unique<CubesView>();
}

}  // namespace wavetank
