#include "stage/presenter.hpp"

#include "cpu/cpu_solver.hpp"
#include "gpu/gpu_solver.hpp"
#include "stage/display.hpp"

namespace wavetank {

Presenter::Presenter(const gl::Device& device) : largest_side_(device.max_texture_size), renderer_(device) {}

PixelSize Presenter::texels_for(const Grid& grid, int side) const {
    const int cells = std::max(grid.x.cells, grid.y.cells);
    // Resampling a grid that is only a little too fine would cost more than it saves.
    const double shrink = cells <= std::min(side * 3 / 2, largest_side_) ? 1 : 1.0 * side / cells;
    const auto texels = [&](const Axis& axis) {
        return std::max(static_cast<int>(std::lround(axis.cells * shrink)), 2);
    };
    return {texels(grid.x), texels(grid.y)};
}

Surface Presenter::mean(const Simulation& simulation, PixelSize size, const Gain& gain) {
    const View& view = simulation.scene().view;
    const RunningMeans& means = *simulation.means();
    const bool phase = view.display == Display::phase;
    const DisplayEnds ends = ends_of(view.display, gain.range(view));
    if (const Sampled wanted{means.version(), view.display, ends.low, size}; sampled_ != wanted) {
        sampled_.reset();
        field_.resize(size.width, size.height, phase ? GL_RG32F : GL_R32F);
        texels_.resize(static_cast<std::size_t>(size.width) * size.height * (phase ? 2 : 1));
        sample_means(means, view.display, ends.low, size.width, texels_);
        field_.upload(std::span<const float>(texels_));
        sampled_ = wanted;
    }
    return {field_, 0, phase ? gain.range(view) : ends.high - ends.low, scale_of(view.display)};
}

Surface Presenter::displacement(Simulation& simulation, double time, PixelSize size, const Gain& gain) {
    const Surface surface{field_, gain.level(), gain.range(simulation.scene().view)};
    sampled_.reset();
    field_.resize(size.width, size.height, GL_R32F);
    const auto blend =
        static_cast<float>(std::clamp(1 - (simulation.time() - time) / simulation.problem().dt, 0.0, 1.0));
    if (auto* gpu = dynamic_cast<GpuSolver*>(&simulation.solver())) {
        gpu->sample(blend, field_);
        return surface;
    }
    texels_.resize(static_cast<std::size_t>(field_.width()) * field_.height());
    dynamic_cast<CpuSolver&>(simulation.solver()).sample(blend, field_.width(), texels_);
    field_.upload(std::span<const float>(texels_));
    return surface;
}

void Presenter::draw(Canvas& canvas, PixelSize size, Simulation& simulation, double time, const Gain& gain,
                     const Quality& quality) {
    const Scene& scene = simulation.posed();
    // Many samples a pixel would only alias. The flat view is cheap enough to stay sharp at any quality.
    const Vec2 tank = scene.tank.true_size();
    const double pixels = std::max(Camera(scene.view, tank, size).pixels_per_metre() * std::max(tank.x, tank.y), 128.0);
    const double least = scene.view.mode == ViewMode::flat ? pixels : 0;
    const double side = std::clamp(quality.field_side * std::max(1.0, scene.view.zoom), least, 2.5 * pixels);
    const PixelSize texels =
        texels_for(simulation.problem().grid, static_cast<int>(std::min<double>(side, largest_side_)));
    const Surface surface = scene.view.display == Display::displacement ? displacement(simulation, time, texels, gain)
                                                                        : mean(simulation, texels, gain);
    renderer_.draw(canvas, size, scene, surface, quality);
}

}  // namespace wavetank
