#include "gui/sound/needle.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace wavetank {
namespace {

// In seconds. Frames and the device's buffers both come unevenly, so a smaller gap than the first means nothing.
constexpr double widest_song_gap = 0.1;
constexpr double longest_song_lead = 0.4;
constexpr double song_fade = 0.004;
constexpr double pace_memory = 1;

constexpr double least_song_pace = 0.7;

}  // namespace

bool Needle::held_back() const {
    return pace_ < least_song_pace;
}

void Needle::follow(double played, double elapsed, bool paused) {
    const double advance = played - std::exchange(played_, played).value_or(played);
    const bool moves = !paused && advance > 0;
    if (moves && elapsed > 0)
        pace_ = std::lerp(std::min(advance / elapsed, 1.5), pace_, std::exp(-std::min(elapsed, 0.25) / pace_memory));
    wanted_ = moves && !held_back();
    const std::int64_t here = std::llround(std::min(played, 1e7) * rate_);
    limit_ = here + std::llround(longest_song_lead * rate_);
    if (volume_ == 0 || static_cast<double>(std::abs(here - next_)) > widest_song_gap * rate_) jump_ = here;
}

void Needle::fill(std::span<float> stereo) {
    const auto fade_step = static_cast<float>(1 / (song_fade * rate_));
    for (std::size_t n = 0; n + 1 < stereo.size(); n += 2) {
        if (jump_ && volume_ == 0) next_ = *std::exchange(jump_, std::nullopt);
        const bool sounds = wanted_ && !jump_ && next_ < limit_;
        volume_ = std::clamp(volume_ + (sounds ? fade_step : -fade_step), 0.0F, 1.0F);
        const std::span<float> sample = stereo.subspan(n, 2);
        std::ranges::fill(sample, 0.0F);
        if (volume_ > 0) reader_.fill(next_++, sample);
        for (float& value : sample) value *= volume_;
    }
}

}  // namespace wavetank
