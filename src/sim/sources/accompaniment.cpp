#include "sim/sources/accompaniment.hpp"

#include <algorithm>
#include <cmath>

#include "sim/music/song.hpp"

namespace wavetank {

Accompaniment Accompaniment::updated(const Scene& scene, double time) const {
    Accompaniment next = *this;
    next.song_ = Song::of(scene);
    next.skip_ = scene.music.skip;
    next.repeat_ = scene.music.repeat;
    if (scene.view.time_scale != time_scale_) next.cue(time, played(time));
    next.time_scale_ = scene.view.time_scale;
    return next;
}

void Accompaniment::cue(double time, double seconds) {
    since_ = time;
    played_ = seconds;
}

double Accompaniment::hear(Follow follow, Vec2 band, double time, double dt) const {
    if (follow == Follow::none || (!live_ && !song_)) return 0;
    double from = played(time);
    const double length = dt / time_scale_;
    if (live_) return follow == Follow::beats ? live_->beat(band, from, from + length) : live_->loudness(band, from);
    from += skip_;
    if (repeat_) from = std::fmod(from, song_->duration());
    if (follow == Follow::loudness) return song_->loudness(band, from);
    const double next_round = repeat_ ? song_->beat(band, 0, from + length - song_->duration()) : 0;
    return std::max(song_->beat(band, from, from + length), next_round);
}

}  // namespace wavetank
