#include "io/wav.hpp"

#include <algorithm>
#include <cmath>

namespace wavetank {

void append_little_endian(std::string& bytes, std::int64_t value, int size) {
    for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
}

std::string wav_header(std::int64_t rows, std::int64_t channels, std::int64_t rate) {
    const std::int64_t row_size = 2 * channels;
    std::string header = "RIFF";
    append_little_endian(header, wav_header_size - 8 + rows * row_size, 4);
    header += "WAVEfmt ";
    append_little_endian(header, 16, 4);  // the size of this chunk
    append_little_endian(header, 1, 2);   // PCM
    append_little_endian(header, channels, 2);
    append_little_endian(header, rate, 4);
    append_little_endian(header, rate * row_size, 4);
    append_little_endian(header, row_size, 2);
    append_little_endian(header, 16, 2);  // bits a sample
    header += "data";
    append_little_endian(header, rows * row_size, 4);
    return header;
}

std::string pcm_bytes(std::span<const float> samples) {
    std::string bytes;
    bytes.reserve(2 * samples.size());
    for (const float sample : samples)
        append_little_endian(bytes, std::lrint(std::clamp(32768 * sample, -32768.0F, 32767.0F)), 2);
    return bytes;
}

std::string wav_bytes(std::span<const float> samples, int rate) {
    return wav_header(std::ssize(samples), 1, rate) + pcm_bytes(samples);
}

}  // namespace wavetank
