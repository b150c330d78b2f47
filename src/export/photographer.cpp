#include "export/photographer.hpp"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "gui/widgets/context_scope.hpp"
#include "gui/widgets/gui.hpp"
#include "gui/widgets/overlays/overlays.hpp"

namespace wavetank {
namespace {

constexpr double sketch_pixels = 320 * 180;

}  // namespace

/// A Gui with fonts at the picture's scale. It is current only while in use, so it can live beside the window's.
class Photographer::Lettering {
public:
    explicit Lettering(PixelSize size) {
        const ContextScope none(nullptr);
        gui_.emplace(nullptr, std::clamp(std::min(size.width / 960.0, size.height / 720.0), 0.8, 8.0));
        context_ = ImGui::GetCurrentContext();
    }
    Lettering(const Lettering&) = delete;
    Lettering& operator=(const Lettering&) = delete;
    ~Lettering() {
        const ContextScope own(context_);
        gui_.reset();
    }

    void draw(const Canvas& canvas, Playhead& playhead) {
        const ContextScope own(context_);
        const Scene& scene = playhead.simulation().scene();
        const double range = playhead.gain().range(scene.view);
        Fringes fringes;
        fringes.update(playhead.simulation(), range, true);
        gui_->compose_picture(canvas.size(), [&] {
            draw_overlays(*gui_, {{}, gui_->size()}, playhead.simulation(), playhead.time(), range, fringes);
        });
        canvas.bind();
        gui_->end();
    }

private:
    std::optional<Gui> gui_;
    ImGuiContext* context_ = nullptr;
};

Photographer::Photographer(const gl::Device& device, const Shot& shot, PixelSize size)
    : size_(size),
      quality_(Quality::supersampled(shot.supersampling)),
      presenter_(device),
      lettering_(shot.overlays ? std::make_unique<Lettering>(size) : nullptr) {
    canvas_.set_transparent(shot.transparent);
}

Photographer::~Photographer() = default;

Image Photographer::picture(Playhead& playhead) {
    presenter_.draw(canvas_, size_, playhead.simulation(), playhead.time(), playhead.gain(), quality_);
    if (lettering_) lettering_->draw(canvas_, playhead);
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
