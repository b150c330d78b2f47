#pragma once

#include <array>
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

}  // namespace wavetank
