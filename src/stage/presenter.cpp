#include "stage/presenter.hpp"

#include "cpu/cpu_solver.hpp"
#include "gpu/gpu_solver.hpp"

namespace wavetank {

Presenter::Presenter(const gl::Device& device) : largest_side_(device.max_texture_size), renderer_(device) {}

void Presenter::update_field(Simulation& simulation, double time, int side) {
    const Grid& grid = simulation.problem().grid;
    const int stride = (std::max(grid.x.cells, grid.y.cells) + side - 1) / side;
    field_.resize((grid.x.cells + stride - 1) / stride, (grid.y.cells + stride - 1) / stride, GL_R32F);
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
    // Zooming in needs more of the field's own detail, and more than two samples a pixel would only alias.
    const double wanted = std::min(quality.field_side, 2 * std::max({size.width, size.height, 128}));
    update_field(simulation, time,
                 static_cast<int>(std::min<double>(wanted * std::max(1.0, scene.view.zoom), largest_side_)));
    renderer_.draw(canvas, size, scene, {field_, gain.level(), gain.range(scene.view)}, quality);
}

}  // namespace wavetank
