#include "export/reel.hpp"

#include <algorithm>
#include <utility>

#include "export/frames.hpp"

namespace wavetank {

Reel::Reel(const Scene& scene, SolverFactory factory, const Cut& cut)
    : factory_(std::move(factory)),
      cut_(cut),
      first_(std::make_unique<Playhead>(scene, factory_, cut.fps, cut.time, cut.fade)) {
    first_->follow(cut.camera);
}

bool Reel::seek(std::int64_t frame) {
    frame_ = frame;
    if (cut_.fade > 0 && !second_) {
        if (!first_->seek(-cut_.fade)) return false;
        second_ = std::make_unique<Playhead>(*first_, factory_);
    }
    if (fading() && frame >= cut_.frames - 1) first_.reset();
    return (!first_ || first_->seek(frame)) && (!fading() || second_->seek(frame - cut_.frames));
}

double Reel::progress(std::int64_t frame) const {
    return first_ ? first_->progress(frame) : 1;
}

double Reel::share(std::int64_t frame) const {
    if (!fading()) return 0;
    const double along = 1 - static_cast<double>(cut_.frames - 1 - frame) / static_cast<double>(cut_.fade);
    return along * along * (3 - 2 * along);
}

Image Reel::frame(const Develop& develop) {
    Image image = develop(first_ ? *first_ : *second_);
    if (first_ && fading()) {
        const double mix = share(frame_);
        const Image other = develop(*second_);
        if (const double evenness = std::min(mix, 1 - mix); evenness > evenness_) {
            evenness_ = evenness;
            ghost_ = frame_distance(image, other);
        }
        fade_towards(image, other, mix);
    }
    return image;
}

}  // namespace wavetank
