#pragma once

#include <memory>

#include "export/playhead.hpp"
#include "export/shot.hpp"
#include "render/presenter/presenter.hpp"

namespace wavetank {

class PictureGui;

/// Draws a playhead's frames at the best quality, with the overlays if the shot wants them.
class Photographer {
public:
    Photographer(const gl::Device& device, const Shot& shot, PixelSize size);
    Photographer(const Photographer&) = delete;
    Photographer& operator=(const Photographer&) = delete;
    ~Photographer();

    Image picture(Playhead& playhead);
    /// A small, quick version of the picture.
    Image sketch(Playhead& playhead);

    /// Holds the latest picture or sketch.
    [[nodiscard]] const Canvas& canvas() const { return canvas_; }

private:
    PixelSize size_;
    Quality quality_;
    Presenter presenter_;
    Canvas canvas_;
    std::unique_ptr<PictureGui> lettering_;
};

}  // namespace wavetank
