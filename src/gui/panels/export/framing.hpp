#pragma once

#include <optional>

#include "render/presenter/presenter.hpp"
#include "session/session.hpp"

namespace wavetank {

/// A small picture of the tank as it is now, framed as an export of some size will be.
class FramingPreview {
public:
    explicit FramingPreview(const gl::Device& device) : presenter_(device) {}

    /// Draws it to fit a square of `side` pixels, unless it would look as it does. The wave holds still in it.
    void update(Session& session, PixelSize shape, int side);

    [[nodiscard]] const Canvas& canvas() const { return canvas_; }

private:
    struct Shown {
        View view;
        PixelSize size;
        std::size_t edits;

        bool operator==(const Shown&) const = default;
    };

    Presenter presenter_;
    Canvas canvas_;
    std::optional<Shown> shown_;
};

}  // namespace wavetank
