#include "gui/panels/export/framing.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wavetank {

void FramingPreview::update(Session& session, PixelSize shape, int side) {
    const double shrink = 1.0 * side / std::max(shape.width, shape.height);
    const auto pixels = [&](int full) { return std::max(static_cast<int>(std::lround(full * shrink)), 1); };
    Shown wanted{session.scene().view, {pixels(shape.width), pixels(shape.height)}, session.edits()};
    if (shown_ == wanted) return;
    shown_ = std::move(wanted);  // first, so that a failure is not repeated in every frame
    Gain gain;
    gain.follow(session.simulation().read_shown(), infinity);
    const auto levels = Quality::levels();
    presenter_.draw(canvas_, shown_->size, session.simulation(), session.time(), gain, levels[levels.size() / 2]);
}

}  // namespace wavetank
