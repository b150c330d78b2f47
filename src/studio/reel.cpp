#include "studio/reel.hpp"

#include <utility>

#include "studio/frames.hpp"

namespace wavetank {

Reel::Reel(const Scene& scene, SolverFactory factory, Cut cut)
    : scene_(&scene), factory_(std::move(factory)), cut_(cut), first_(start()) {}

/// Both runs start alike, so the gain has the same history in both and the second leads exactly into the first.
std::unique_ptr<Playhead> Reel::start() const {
    return std::make_unique<Playhead>(*scene_, factory_, cut_.fps, cut_.time, cut_.fade);
}

bool Reel::seek(std::int64_t frame) {
    frame_ = frame;
    if (cut_.fade > 0 && frame >= cut_.frames - cut_.fade && !second_) second_ = start();
    if (second_ && frame >= cut_.frames - 1) first_.reset();
    return (!first_ || first_->seek(frame)) && (!second_ || second_->seek(frame - cut_.frames));
}

double Reel::progress(std::int64_t frame) const {
    return first_ ? first_->progress(frame) : 1;
}

Image Reel::frame(const Develop& develop) {
    Image image = develop(first_ ? *first_ : *second_);
    if (first_ && second_) {
        const double along = 1 - static_cast<double>(cut_.frames - 1 - frame_) / static_cast<double>(cut_.fade);
        fade_towards(image, develop(*second_), along * along * (3 - 2 * along));
    }
    return image;
}

}  // namespace wavetank
