#pragma once

#include <cstdint>
#include <span>
#include <string>

// Writing sound in 16 bits.
namespace wavetank {

inline constexpr std::int64_t wav_header_size = 44;

void append_little_endian(std::string& bytes, std::int64_t value, int size);

/// What comes before `rows` samples of each channel.
std::string wav_header(std::int64_t rows, std::int64_t channels, std::int64_t rate);

/// Samples from −1 to 1 in 16 bits, with the low byte first.
std::string pcm_bytes(std::span<const float> samples);
/// The same as a WAV file of one channel.
std::string wav_bytes(std::span<const float> samples, int rate);

}  // namespace wavetank
