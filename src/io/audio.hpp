#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <string_view>

#include "io/sound.hpp"

namespace wavetank {

inline constexpr auto audio_extensions =
    std::to_array<std::string_view>({".wav", ".mp3", ".flac", ".ogg", ".opus", ".aif", ".aiff"});

/// Whether a file's bytes start as a sound does that decode_audio() reads.
bool is_audio(std::string_view bytes);

/// The channel of a sound whose number from 1 is `channel`, or the mean of all if that is empty.
Samples decode_audio(std::string_view bytes, const std::string& source, std::string_view channel);

/// Decodes a sound a block at a time. The bytes must outlive it.
class StereoReader {
public:
    static constexpr std::size_t block_samples = 2048;

    /// Throws an InputError that names `source` and the cause.
    StereoReader(std::string_view bytes, std::string source);
    StereoReader(const StereoReader&) = delete;
    StereoReader& operator=(const StereoReader&) = delete;
    ~StereoReader();

    [[nodiscard]] int rate() const;
    /// Left and right in turn, from −1 to 1; nothing at the end. More than two channels are mixed into one.
    [[nodiscard]] std::span<const float> read();
    void seek(std::int64_t sample);
    /// Throws an InputError unless the `samples` that were read from start to end are the whole sound, and finite.
    void require_whole(std::int64_t samples) const;

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace wavetank
