#pragma once

#include <memory>

#include "scene/scene.hpp"

namespace wavetank {

class Audible;
class Song;

/// The music that sources and rain follow, and how far it has played at each simulated time.
class Accompaniment {
public:
    /// With the scene's music and time scale from `time` on. Throws an InputError if the song is unusable.
    [[nodiscard]] Accompaniment updated(const Scene& scene, double time) const;
    /// Corrects the clock: `seconds` have been played at `time`.
    void cue(double time, double seconds);
    /// Follows a microphone in the song's place, or the song again if it is null.
    void listen(std::shared_ptr<const Audible> live) { live_ = std::move(live); }

    /// Null if the scene has none.
    [[nodiscard]] const std::shared_ptr<const Song>& song() const { return song_; }
    [[nodiscard]] const std::shared_ptr<const Audible>& live() const { return live_; }
    /// The seconds of the video's clock that have gone by at a simulated time.
    [[nodiscard]] double played(double time) const { return played_ + (time - since_) / time_scale_; }

    /// From 0 to 1: how loud the band is in the step from `time`, or how strong a beat is that falls in it.
    [[nodiscard]] double hear(Follow follow, Vec2 band, double time, double dt) const;

private:
    std::shared_ptr<const Song> song_;
    std::shared_ptr<const Audible> live_;
    double skip_ = 0;
    bool repeat_ = false;
    double time_scale_ = 1;
    double since_ = 0;
    double played_ = 0;  ///< at since_
};

}  // namespace wavetank
