#include "stage/presenter.hpp"

#include "cpu/cpu_solver.hpp"
#include "gpu/gpu_solver.hpp"

namespace wavetank {

Presenter::Presenter(const gl::Device& device) : largest_side_(device.max_texture_size), renderer_(device) {}

void Presenter::update_field(Simulation& simulation, double time, int side) {
    const Grid& grid = simulation.problem().grid;
    const int cells = std::max(grid.x.cells, grid.y.cells);
    // Resampling a grid that is only a little too fine would cost more than it saves.
    const double shrink = cells <= std::min(side * 3 / 2, largest_side_) ? 1 : 1.0 * side / cells;
    const auto texels = [&](const Axis& axis) {
        return std::max(static_cast<int>(std::lround(axis.cells * shrink)), 2);
    };
    field_.resize(texels(grid.x), texels(grid.y), GL_R32F);
    const auto blend =
        static_cast<float>(std::clamp(1 - (simulation.time() - time) / simulation.problem().dt, 0.0, 1.0));
    if (auto* gpu = dynamic_cast<GpuSolver*>(&simulation.solver())) {
        gpu->sample(blend, field_);
        return;
    }
    texels_.resize(static_cast<std::size_t>(field_.width()) * field_.height());
    dynamic_cast<CpuSolver&>(simulation.solver()).sample(blend, field_.width(), texels_);
    field_.upload(std::span<const float>(texels_));
}

void Presenter::draw(Canvas& canvas, PixelSize size, Simulation& simulation, double time, const Gain& gain,
                     const Quality& quality) {
    const Scene& scene = simulation.scene();
    // Many samples a pixel would only alias. The flat view is cheap enough to stay sharp at any quality.
    const Vec2 tank = scene.tank.true_size();
    const double pixels = std::max(Camera(scene.view, tank, size).pixels_per_metre() * std::max(tank.x, tank.y), 128.0);
    const double least = scene.view.mode == ViewMode::flat ? pixels : 0;
    const double side = std::clamp(quality.field_side * std::max(1.0, scene.view.zoom), least, 2.5 * pixels);
    update_field(simulation, time, static_cast<int>(std::min<double>(side, largest_side_)));
    renderer_.draw(canvas, size, scene, {field_, gain.level(), gain.range(scene.view)}, quality);
}

}  // namespace wavetank
