#pragma once

#include <cstdint>
#include <optional>
#include <span>

#include "sim/music/song_reader.hpp"

namespace wavetank {

/// Plays a song at its own speed, and moves to wherever the picture is when the two have parted.
class Needle {
public:
    Needle(std::shared_ptr<const Song> song, const Music& music)
        : rate_(song->rate()), reader_(std::move(song), music, rate_) {}

    [[nodiscard]] const SongReader& reader() const { return reader_; }
    /// The picture is `played` seconds into the music, `elapsed` seconds of the viewer's after the last call.
    void follow(double played, double elapsed, bool paused);
    /// Whether the picture goes so slowly that the song would only stutter, and is silent.
    [[nodiscard]] bool held_back() const;
    /// The next sound, left and right in turn.
    void fill(std::span<float> stereo);

private:
    int rate_;
    SongReader reader_;
    std::optional<double> played_;
    double pace_ = 1;  ///< seconds of the song that the picture has lately taken in each of the viewer's
    bool wanted_ = false;
    std::int64_t next_ = 0;             ///< sample
    std::int64_t limit_ = 0;            ///< it waits here if the window stalls
    std::optional<std::int64_t> jump_;  ///< to be made once the sound has faded
    float volume_ = 0;
};

}  // namespace wavetank
