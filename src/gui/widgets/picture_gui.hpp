#pragma once

#include <functional>
#include <optional>

#include "gui/widgets/gui.hpp"
#include "io/image.hpp"

namespace wavetank {

/// A Gui for pictures, with fonts at their scale. It is current only while it draws, so it can live beside the
/// window's.
class PictureGui {
public:
    using Paint = std::function<void(const Gui&)>;

    explicit PictureGui(double scale);
    PictureGui(const PictureGui&) = delete;
    PictureGui& operator=(const PictureGui&) = delete;
    ~PictureGui();

    /// Draws over the framebuffer that is bound, which is `size` large. `paint` may be called twice.
    void draw(PixelSize size, const Paint& paint);
    /// The same on a picture of its own, which `paint` must fill.
    [[nodiscard]] Image picture(PixelSize size, const Paint& paint);

private:
    std::optional<Gui> gui_;
    ImGuiContext* context_ = nullptr;
};

}  // namespace wavetank
