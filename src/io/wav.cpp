#include "io/wav.hpp"

#include <fmt/format.h>

#include <bit>
#include <cmath>
#include <limits>

#include "io/bytes.hpp"
#include "io/text.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::uint64_t wav_pcm = 1;
constexpr std::uint64_t wav_float = 3;
constexpr std::uint64_t wav_extensible = 0xFFFE;

class WavReader {
public:
    WavReader(std::string_view bytes, const std::string& source)
        : source_(source), order_(bytes.starts_with("RIFX") ? std::endian::big : std::endian::little) {
        read_format(chunk(bytes, "fmt "));
        data_ = chunk(bytes, "data");
    }

    [[nodiscard]] Samples read(std::string_view channel) const {
        const double number = channel.empty() ? 1 : parse_number(channel).value_or(0);
        if (number < 1 || number > static_cast<double>(channels_) || number != std::floor(number)) {
            refuse(fmt::format("a WAV file's column is the number of a channel, and this one has {}", channels_));
        }
        const auto first = static_cast<std::size_t>(number) - 1;
        const std::size_t count = channel.empty() ? channels_ : 1;
        Samples samples{.rate = rate_};
        samples.values.resize(data_.size() / (channels_ * width_));
        if (samples.values.empty()) refuse("the sound has no samples");
        for (std::size_t frame = 0; frame < samples.values.size(); ++frame) {
            double sum = 0;
            for (std::size_t n = first; n < first + count; ++n) sum += sample(frame * channels_ + n);
            const double mean = sum / static_cast<double>(count);
            if (!std::isfinite(mean) || std::abs(mean) > std::numeric_limits<float>::max()) {
                refuse(fmt::format("sample {} is {}; it must be finite as a float32", frame + 1, mean));
            }
            samples.values[frame] = static_cast<float>(mean);
        }
        return samples;
    }

private:
    [[noreturn]] void refuse(std::string_view cause) const { throw InputError(fmt::format("{}: {}", source_, cause)); }

    [[nodiscard]] std::string_view chunk(std::string_view bytes, std::string_view name) const {
        for (std::size_t at = 12; at + 8 <= bytes.size();) {
            const std::size_t size = number_at(bytes, at + 4, 4, order_);
            const std::string_view rest = bytes.substr(at + 8);
            if (holds_at(bytes, at, name)) {
                // What ffmpeg, SoX and arecord put when they write to a pipe, and cannot know the length.
                const bool unknown = name == "data" && (size == 0xFFFFFFFF || size == 0x80000000 || size == 0x7FFFF000);
                if (size <= rest.size() || unknown) return rest.substr(0, size);
                refuse(fmt::format("the sound is truncated: it claims {} bytes, and has {}", size, rest.size()));
            }
            at += 8 + size + size % 2;
        }
        refuse(fmt::format("the sound is truncated or damaged: it has no \"{}\" part", trim(name)));
    }

    void read_format(std::string_view format) {
        const auto field = [&](std::size_t at, std::size_t size) { return number_at(format, at, size, order_); };
        encoding_ = field(0, 2) == wav_extensible ? field(24, 2) : field(0, 2);
        channels_ = field(2, 2);
        rate_ = static_cast<double>(field(4, 4));
        width_ = (field(14, 2) + 7) / 8;
        if (format.size() >= 16 && encoding_ != wav_pcm && encoding_ != wav_float) {
            refuse("the sound is compressed; save it as a WAV of PCM or float samples");
        }
        const bool known = encoding_ == wav_pcm ? width_ >= 1 && width_ <= 4 : width_ == 4 || width_ == 8;
        if (!known || channels_ == 0 || rate_ == 0 || field(12, 2) != channels_ * width_) {
            refuse(fmt::format("the WAV header is damaged: {} channels of {} bits in {} bytes, {} times a second",
                               channels_, field(14, 2), field(12, 2), rate_));
        }
    }

    [[nodiscard]] double sample(std::size_t place) const {
        const std::uint64_t bits = number_at(data_, place * width_, width_, order_);
        if (encoding_ == wav_float) {
            return width_ == 4 ? std::bit_cast<float>(static_cast<std::uint32_t>(bits)) : std::bit_cast<double>(bits);
        }
        if (width_ == 1) return static_cast<double>(bits) / 128 - 1;
        return static_cast<std::int32_t>(bits << (32 - 8 * width_)) / 0x1p31;
    }

    const std::string& source_;
    std::endian order_;
    std::uint64_t encoding_ = 0;
    std::size_t channels_ = 0;
    std::size_t width_ = 0;  ///< bytes in a sample
    double rate_ = 0;
    std::string_view data_;
};

}  // namespace

Samples decode_wav(std::string_view bytes, const std::string& source, std::string_view channel) {
    return WavReader(bytes, source).read(channel);
}

}  // namespace wavetank
