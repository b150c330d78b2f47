#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "sim/music/song.hpp"

namespace wavetank {

class StereoReader;

/// The sound of a scene's music, at any moment of the video's clock. It is quickest when asked in order.
class SongReader {
public:
    /// It gives `rate` samples a second.
    SongReader(std::shared_ptr<const Song> song, const Music& music, int rate);
    SongReader(const SongReader&) = delete;
    SongReader& operator=(const SongReader&) = delete;
    ~SongReader();

    [[nodiscard]] bool plays(const std::shared_ptr<const Song>& song, const Music& music) const {
        return song == song_ && music.skip == skip_ && music.repeat == repeat_;
    }
    /// Left and right in turn, from the sample of that number after the scene's start. It is silent outside the song.
    void fill(std::int64_t first, std::span<float> stereo);

private:
    [[nodiscard]] std::array<float, 2> sample(std::int64_t number);

    std::shared_ptr<const Song> song_;
    double skip_;
    bool repeat_;
    int rate_;
    std::unique_ptr<StereoReader> reader_;
    std::vector<float> held_;
    std::int64_t first_held_ = 0;
};

}  // namespace wavetank
