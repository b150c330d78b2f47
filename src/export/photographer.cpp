#include "export/photographer.hpp"

#include <algorithm>
#include <cmath>

#include "gui/widgets/overlays/overlays.hpp"

namespace wavetank {
namespace {

constexpr double sketch_pixels = 320 * 180;

double lettering_scale(PixelSize size) {
    return std::clamp(std::min(size.width / 960.0, size.height / 720.0), 0.8, 8.0);
}

}  // namespace

Photographer::Photographer(const gl::Device& device, const Shot& shot, PixelSize size)
    : size_(size),
      quality_(Quality::supersampled(shot.supersampling)),
      presenter_(device),
      lettering_(shot.overlays ? std::make_unique<PictureGui>(lettering_scale(size)) : nullptr) {
    canvas_.set_transparent(shot.transparent);
}

Photographer::~Photographer() = default;

Image Photographer::picture(Playhead& playhead) {
    presenter_.draw(canvas_, size_, playhead.simulation(), playhead.time(), playhead.gain(), quality_);
    const Scene& scene = playhead.simulation().scene();
    if (lettering_)
        draw_overlays(*lettering_, canvas_, playhead.simulation(), scene, playhead.time(),
                      playhead.gain().range(scene.view));
    return canvas_.read();
}

Image Photographer::sketch(Playhead& playhead) {
    const double shrink = std::min(std::sqrt(sketch_pixels / size_.width / size_.height), 1.0);
    const PixelSize size{static_cast<int>(std::ceil(size_.width * shrink)),
                         static_cast<int>(std::ceil(size_.height * shrink))};
    const auto levels = Quality::levels();
    presenter_.draw(canvas_, size, playhead.simulation(), playhead.time(), playhead.gain(), levels[levels.size() / 2]);
    return canvas_.read();
}

}  // namespace wavetank
