#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "scene/scene.hpp"
#include "sim/sources/sampled_signal.hpp"
#include "sim/sources/tape.hpp"
#include "sim/timeline/clock.hpp"

namespace wavetank {

/// One point of a probe array that plays back.
struct Playback {
    Source line;  ///< the stretch of the array that it stands for, which sends from its middle
    std::shared_ptr<const SampledSignal> samples;
};

/// Time reversal: tapes what each probe array hears, and turns that round when the array's time to play has come.
class Reversal {
public:
    /// How many values the tapes of a scene hold together.
    static constexpr std::size_t most_values = std::size_t{1} << 23U;

    /// For the scene's probes from now on. An array keeps its tape as long as it keeps its count. Throws an InputError
    /// if a file is unusable.
    [[nodiscard]] Reversal updated(const Scene& scene) const;

    [[nodiscard]] bool listens() const { return !decks_.empty(); }
    /// Takes the values of all the probes at a step, by Clock::fine_time().
    void hear(double time, std::span<const float> values);
    /// Notes that a wave of this height has been made by other means than playing back.
    void allow(double amplitude);

    /// When cue() is next needed.
    [[nodiscard]] double next_cue() const;
    /// Turns round the tapes of the arrays that play by `time`. They must have heard every step so far.
    void cue(const Scene& scene, const Clock& clock, double time);
    [[nodiscard]] std::vector<Playback> playbacks() const;

    /// About how much memory a copy may keep from being freed.
    [[nodiscard]] std::size_t bytes() const;

private:
    struct Reversed;

    struct Deck {
        Probe array;
        std::size_t first_column = 0;
        Tape heard;
        std::shared_ptr<const Tape> from_file;
        std::shared_ptr<const Reversed> reversed;  ///< null until it is cued
    };

    std::vector<Deck> decks_;
    std::size_t most_rows_ = 0;
    /// No recording that may hold an earlier playback is played louder than this, so echoes cannot build up.
    double ceiling_ = 0;
    bool has_played_ = false;
};

/// A warning about the first array that will play back less than it is asked to, with steps of `dt`.
std::optional<std::string> find_lost_playback(const Scene& scene, double dt);

}  // namespace wavetank
