#pragma once

#include <memory>
#include <span>
#include <vector>

#include "gui/sound/sound_device.hpp"
#include "sim/music/live_sound.hpp"

namespace wavetank {

/// Listens for as long as it lives.
class Microphone {
public:
    /// Throws an Error if there is none.
    Microphone();

    /// As LiveSound::take(), with all that has been heard.
    [[nodiscard]] std::shared_ptr<const Audible> take(std::span<const Vec2> bands, double time);

private:
    LiveSound sound_;
    std::vector<float> heard_;  ///< shared with the device's thread, under its lock
    SoundDevice device_;
};

}  // namespace wavetank
