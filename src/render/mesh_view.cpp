#include <fmt/format.h>

#include "render/slab.hpp"
#include "render/world.hpp"

namespace wavetank {
namespace {

class MeshView : public TankView {
public:
    void prepare(Workshop& workshop, const Framing& shot) override {
        world_.prepare(workshop, shot, shot.scene.view.shadows ? &shot.surface.field : nullptr);
        slab_.begin_relief(workshop, shot);
        slab_.finish_relief(workshop, shot);
    }

    void draw(Workshop& workshop, const Framing& shot) override {
        slab_.draw_shape(workshop, shot);
        World::begin_shading(
            workshop, shot, "mesh.frag",
            fmt::format("BICUBIC={:d} METAL={:d}", shot.quality.bicubic, shot.scene.view.metalness > 0));
        World::finish(workshop, shot);
    }

private:
    World world_;
    Slab slab_;
};

}  // namespace

std::unique_ptr<TankView> make_mesh_view() {
    return std::make_unique<MeshView>();
}

}  // namespace wavetank
