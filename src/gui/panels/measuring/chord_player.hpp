#pragma once

#include <cstdint>
#include <span>

#include "measure/chord.hpp"

namespace wavetank {

/// Plays a Chord on the sound device for as long as it lives.
class ChordPlayer {
public:
    /// Throws an Error if there is no device.
    ChordPlayer();
    ChordPlayer(const ChordPlayer&) = delete;
    ChordPlayer& operator=(const ChordPlayer&) = delete;
    ~ChordPlayer();

    /// Pitches in Hz and their amplitudes, which sound until the next call.
    void play(std::span<const Peak> notes);

private:
    Chord chord_;  ///< shared with the device's thread, under its lock
    std::uint32_t device_ = 0;
};

}  // namespace wavetank
