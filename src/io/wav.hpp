#pragma once

#include <string>
#include <string_view>

#include "io/sound.hpp"

namespace wavetank {

/// The channel of a WAV file whose number from 1 is `channel`, or the mean of all if that is empty.
Samples decode_wav(std::string_view bytes, const std::string& source, std::string_view channel);

}  // namespace wavetank
