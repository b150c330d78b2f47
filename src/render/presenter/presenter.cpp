#include "render/presenter/presenter.hpp"

#include "color/palette.hpp"
#include "render/presenter/display.hpp"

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

Surface Presenter::mean(const ShownSimulation& simulation, PixelSize size, const Gain& gain) {
    const View& view = simulation.scene().view;
    const RunningMeans& means = *simulation.means();
    const bool phase = view.display == Display::phase;
    const DisplayEnds ends = ends_of(view.display, gain.range(view));
    if (const Sampled wanted{means.version(), view.display, ends.low, size}; sampled_ != wanted) {
        sampled_.reset();
        field_.resize(size.width, size.height, phase ? GL_RG32F : GL_R32F);
        if (!means.draw(view.display, static_cast<float>(ends.low), {size.width, size.height, field_.id()})) {
            picture_.texels.resize(static_cast<std::size_t>(size.width) * size.height * (phase ? 2 : 1));
            sample_means(means, view.display, ends.low, size.width, picture_.texels);
            field_.upload(std::span<const float>(picture_.texels));
        }
        sampled_ = wanted;
    }
    return {field_, 0, phase ? gain.range(view) : ends.high - ends.low, scale_of(view.display)};
}

Surface Presenter::displacement(ShownSimulation& simulation, double time, PixelSize size, const Gain& gain) {
    Surface surface{field_, gain.level(), gain.range(simulation.scene().view)};
    sampled_.reset();
    field_.resize(size.width, size.height, GL_R32F);
    picture_ = {size.width, size.height, field_.id(), std::move(picture_.texels)};
    simulation.draw_field(time, picture_);
    if (!picture_.texels.empty()) field_.upload(std::span<const float>(picture_.texels));
    return surface;
}

void Presenter::draw(Canvas& canvas, PixelSize size, ShownSimulation& simulation, double time, const Gain& gain,
                     const Quality& quality) {
    draw(canvas, size, simulation, simulation.posed(), time, gain, quality);
}

void Presenter::draw(Canvas& canvas, PixelSize size, ShownSimulation& simulation, const Scene& scene, double time,
                     const Gain& gain, const Quality& quality) {
    // Many samples a pixel would only alias. The flat view is cheap enough to stay sharp at any quality.
    const Vec2 tank = scene.tank.true_size();
    const double pixels = std::max(Camera(scene.view, tank, size).pixels_per_metre() * std::max(tank.x, tank.y), 128.0);
    const double least = scene.view.mode == ViewMode::flat ? pixels : 0;
    const double side = std::clamp(quality.field_side * std::max(1.0, scene.view.zoom), least, 2.5 * pixels);
    const PixelSize texels =
        texels_for(simulation.problem().grid, static_cast<int>(std::min<double>(side, largest_side_)));
    Surface surface = scene.view.display == Display::displacement ? displacement(simulation, time, texels, gain)
                                                                  : mean(simulation, texels, gain);
    surface.bed = soundings_.of(simulation.problem());
    surface.wavelength = palette_of(scene).wavelength;
    surface.boats = boats_at(simulation, time);
    renderer_.draw(canvas, size, scene, surface, quality);
}

}  // namespace wavetank
