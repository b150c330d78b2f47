#pragma once

#include <optional>
#include <string>

// A frame rate is a whole number, or one of television's, which are 1000/1001 of one.
namespace wavetank {

/// The rate that a typed number stands for, as 29.97 does for 30000/1001. Nothing if it stands for none.
std::optional<double> exact_frame_rate(double typed);

/// As ffmpeg takes it: "30" or "30000/1001".
std::string frame_rate_text(double rate);

}  // namespace wavetank
