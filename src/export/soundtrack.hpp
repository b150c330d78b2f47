#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <vector>

#include "io/video.hpp"
#include "sim/music/song_reader.hpp"
#include "sim/simulation.hpp"

namespace wavetank {

/// The sound of a video, frame by frame: the song as it is at the moment that each frame shows.
class Soundtrack {
public:
    explicit Soundtrack(double fps) : fps_(fps) {}

    /// The next frame shows this simulation at `time`. A frame that is a cross-fade shows two.
    void show(const Simulation& simulation, double time);
    /// Adds that frame's sound, of which the second simulation has `share` by its end. A video that has had no song
    /// gets none.
    void write(FrameSink& sink, double share = 0);

private:
    struct Deck {
        std::unique_ptr<SongReader> reader;
        std::optional<std::int64_t> next;  ///< the sample that follows on from the last frame
        std::vector<float> sound;
    };

    [[nodiscard]] std::size_t samples_in(std::int64_t frame) const;

    double fps_;
    int rate_ = 0;  ///< that of the first song
    std::int64_t frames_ = 0;
    std::int64_t frames_written_ = 0;
    std::array<Deck, 2> decks_;
    std::size_t shown_ = 0;  ///< decks, for the next frame
    double share_ = 0;       ///< in the last frame
};

}  // namespace wavetank
