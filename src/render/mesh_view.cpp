#include <fmt/format.h>

#include "render/slab.hpp"
#include "render/world.hpp"

namespace wavetank {
namespace {

class MeshView : public TankView {
public:
    void prepare(Workshop& workshop, const Framing& shot) override {
        world_.prepare(workshop, shot, shot.scene.view.shadows ? &shot.surface.field : nullptr);
        if (mirrors_walls(workshop, shot)) World::ground(workshop, shot).bind(ground_unit);
        slab_.begin_relief(workshop, shot);
        slab_.finish_relief(workshop, shot);
    }

    void draw(Workshop& workshop, const Framing& shot) override {
        slab_.draw_shape(workshop, shot);
        World::begin_shading(workshop, shot, "mesh.frag",
                             fmt::format("BICUBIC={:d} METAL={:d} MIRROR={:d}", shot.quality.bicubic,
                                         shot.scene.view.metalness > 0, mirrors_walls(workshop, shot)));
        World::finish(workshop, shot);
    }

private:
    static bool mirrors_walls(const Workshop& workshop, const Framing& shot) {
        return shot.quality.bicubic && shot.scene.view.metalness > 0 && workshop.objects.has_walls();
    }

    World world_;
    Slab slab_;
};

}  // namespace

std::unique_ptr<TankView> make_mesh_view() {
    return std::make_unique<MeshView>();
}

}  // namespace wavetank
