#include "sim/music/song_reader.hpp"

#include <cmath>
#include <utility>

#include "io/audio.hpp"

namespace wavetank {

SongReader::SongReader(std::shared_ptr<const Song> song, const Music& music, int rate)
    : song_(std::move(song)),
      skip_(music.skip),
      repeat_(music.repeat),
      rate_(rate),
      reader_(std::make_unique<StereoReader>(song_->bytes(), song_->source())) {}

SongReader::~SongReader() = default;

std::array<float, 2> SongReader::sample(std::int64_t number) {
    if (repeat_ && number > 0) number %= song_->samples();
    if (number < 0 || number >= song_->samples()) return {};
    const std::int64_t end = first_held_ + std::ssize(held_) / 2;
    if (number < first_held_ || number >= end) {
        if (number != end) reader_->seek(number);
        // The last sample stays, as the next may be blended with it.
        held_.erase(held_.begin(), number == end && !held_.empty() ? held_.end() - 2 : held_.end());
        first_held_ = number - std::ssize(held_) / 2;
        const std::span<const float> block = reader_->read();
        held_.insert(held_.end(), block.begin(), block.end());
        if (block.empty()) held_.resize(held_.size() + 2 * StereoReader::block_samples);
    }
    const auto at = static_cast<std::size_t>(2 * (number - first_held_));
    return {held_[at], held_[at + 1]};
}

void SongReader::fill(std::int64_t first, std::span<float> stereo) {
    const std::int64_t skipped = std::llround(skip_ * song_->rate());
    for (std::size_t n = 0; n + 1 < stereo.size(); n += 2, ++first) {
        const std::int64_t place = first * song_->rate();
        const std::int64_t number = first < 0 ? -1 : skipped + place / rate_;
        const auto share = static_cast<float>(place % rate_) / static_cast<float>(rate_);
        const std::array<float, 2> before = sample(number);
        const std::array<float, 2> after = share > 0 ? sample(number + 1) : before;
        for (const std::size_t side : {0, 1}) stereo[n + side] = before[side] + share * (after[side] - before[side]);
    }
}

}  // namespace wavetank
