#pragma once

#include <span>
#include <vector>

#include "measure/peaks.hpp"

// A probe is heard by playing the peaks of its spectrum some octaves higher. Playing its trace faster would be over
// in a click, because a tank makes in a minute the cycles that a note has in half a second.
namespace wavetank {

/// Turns a probe's recent past into notes.
class Ear {
public:
    /// Pitches in Hz and their amplitudes, which add up to at most 1. They are as loud as the end of the trace.
    std::vector<Peak> notes(std::span<const double> times, std::span<const float> values);
    /// How far the notes are shifted up. It changes only when they would be hard to hear.
    [[nodiscard]] int octaves() const { return octaves_; }

private:
    int octaves_ = 0;
    bool tuned_ = false;
    double loudest_ = 0;
};

/// Sine waves that glide from one set of notes to the next without a click.
class Chord {
public:
    static constexpr int rate = 48'000;

    void play(std::span<const Peak> notes);
    void fill(std::span<float> samples);

private:
    struct Voice {
        Peak now;
        Peak wanted;
        double angle = 0;
    };

    std::vector<Voice> voices_;
};

}  // namespace wavetank
