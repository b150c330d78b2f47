#pragma once

#include <cstdint>
#include <functional>
#include <memory>

#include "export/playhead.hpp"
#include "io/image.hpp"

namespace wavetank {

/// The frames of a clip. To close a loop, its last `fade` frames cross-fade into the frames just before its first.
/// Those come from a copy of the run that is played again, so that no frames need be kept.
class Reel {
public:
    struct Cut {
        double time = 0;  ///< of frame 0
        double fps = 60;
        std::int64_t frames = 1;
        std::int64_t fade = 0;
        std::optional<CameraRound> camera;
    };
    using Develop = std::function<Image(Playhead&)>;

    Reel(const Scene& scene, SolverFactory factory, const Cut& cut);

    /// As Playhead::seek(). With a fade, `frame` may run on into the loop's second pass, up to that pass's fade.
    bool seek(std::int64_t frame);
    [[nodiscard]] double progress(std::int64_t frame) const;
    [[nodiscard]] double frames_behind() const { return first_ ? first_->frames_behind() : 0; }
    /// How much of a frame is of its second picture.
    [[nodiscard]] double share(std::int64_t frame) const;
    /// The frame that seek() has reached.
    Image frame(const Develop& develop);

    /// The frame_distance() between the two pictures of the fade so far, where they were most evenly mixed.
    [[nodiscard]] double ghost() const { return ghost_; }

    [[nodiscard]] ShownSimulation& simulation() { return (first_ ? first_ : second_)->simulation(); }

private:
    [[nodiscard]] bool fading() const { return cut_.fade > 0 && frame_ >= cut_.frames - cut_.fade; }

    SolverFactory factory_;
    Cut cut_;
    std::int64_t frame_ = 0;
    double ghost_ = 0;
    double evenness_ = 0;  ///< the lesser share of the two pictures, at that frame
    std::unique_ptr<Playhead> first_;
    std::unique_ptr<Playhead> second_;
};

}  // namespace wavetank
