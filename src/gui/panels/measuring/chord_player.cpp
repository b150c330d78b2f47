#include "gui/panels/measuring/chord_player.hpp"

#include <mutex>

namespace wavetank {

ChordPlayer::ChordPlayer()
    : device_(
          SoundDevice::Kind::speakers, Chord::rate, 1, [this](std::span<float> sound) { chord_.fill(sound); },
          "there is no sound device to listen with") {}

void ChordPlayer::play(std::span<const Peak> notes) {
    const std::scoped_lock lock(device_);
    chord_.play(notes);
}

}  // namespace wavetank
