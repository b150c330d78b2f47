#pragma once

#include <span>

#include "gui/sound/sound_device.hpp"
#include "measure/chord.hpp"

namespace wavetank {

/// Plays a Chord on the sound device for as long as it lives.
class ChordPlayer {
public:
    /// Throws an Error if there is no device.
    ChordPlayer();

    /// Pitches in Hz and their amplitudes, which sound until the next call.
    void play(std::span<const Peak> notes);

private:
    Chord chord_;  ///< shared with the device's thread, under its lock
    SoundDevice device_;
};

}  // namespace wavetank
