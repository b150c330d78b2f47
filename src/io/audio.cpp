#include "io/audio.hpp"

#include <fmt/format.h>
#include <sndfile.h>

#include <cmath>
#include <cstdio>
#include <limits>
#include <memory>
#include <numeric>
#include <utility>

#include "io/bytes.hpp"
#include "io/text.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr std::size_t most_audio_frames = 1U << 28U;

/// Bytes in memory, as libsndfile reads a file.
struct AudioBytes {
    std::string_view bytes;
    sf_count_t at = 0;

    static AudioBytes& of(void* self) { return *static_cast<AudioBytes*>(self); }
    static sf_count_t length(void* self) { return std::ssize(of(self).bytes); }
    static sf_count_t tell(void* self) { return of(self).at; }
    static sf_count_t seek(sf_count_t offset, int whence, void* self) {
        const sf_count_t origin = whence == SEEK_END ? length(self) : tell(self);
        const sf_count_t from = whence == SEEK_SET ? 0 : origin;
        return of(self).at = from + std::clamp(offset, -from, length(self) - from);
    }
    static sf_count_t read(void* into, sf_count_t count, void* self) {
        const auto copied = static_cast<sf_count_t>(of(self).bytes.copy(static_cast<char*>(into), count, tell(self)));
        of(self).at += copied;
        return copied;
    }
};

/// libsndfile plays what is left of a WAV or AIFF file that was cut short, and does not say so.
bool has_cut_samples(std::string_view bytes) {
    if (!bytes.starts_with("RIF") && !bytes.starts_with("FORM")) return false;
    const std::endian order = bytes.starts_with("RIFF") ? std::endian::little : std::endian::big;
    for (std::size_t at = 12; at + 8 <= bytes.size();) {
        const std::size_t size = number_at(bytes, at + 4, 4, order);
        // Programs that write to a pipe cannot know the length, and put about 2 or 4 GiB.
        if (holds_at(bytes, at, "data") || holds_at(bytes, at, "SSND"))
            return at + 8 + size > bytes.size() && size < 0x7F000000;
        at += 8 + size + size % 2;
    }
    return true;
}

/// Why the frames that were read are not the whole sound, if they are not.
std::string_view shortfall(const SF_INFO& info, sf_count_t frames, const AudioBytes& file) {
    constexpr std::string_view truncated = "the sound is truncated or damaged; copy or save it again";
    const int format = info.format & SF_FORMAT_TYPEMASK;
    const auto holds = [&](std::string_view tag) { return file.bytes.find(tag) != std::string_view::npos; };
    using namespace std::string_view_literals;
    if (format == SF_FORMAT_MPEG && !holds("Xing\0\0\0"sv) && !holds("Info\0\0\0"sv)) {
        // The length is then a guess from the first frame's bit rate, and libsndfile stops there.
        const bool stopped = frames == info.frames && file.at + 4096 < std::ssize(file.bytes) * 99 / 100;
        return stopped ? "this MP3 does not state its length, so only its start can be read; save it again" : "";
    }
    if (info.frames == SF_COUNT_MAX) return format == SF_FORMAT_OGG ? truncated : "";
    return frames < info.frames ? truncated : "";
}

/// A sound in memory that libsndfile has opened.
class OpenSound {
public:
    OpenSound(std::string_view bytes, std::string source) : source_(std::move(source)), file_{bytes} {
        if (has_cut_samples(bytes)) refuse("the sound is truncated; copy or save it again");
        SF_VIRTUAL_IO calls{AudioBytes::length, AudioBytes::seek, AudioBytes::read, nullptr, AudioBytes::tell};
        sound_ = sf_open_virtual(&calls, SFM_READ, &info_, &file_);
        if (sound_ != nullptr) return;
        refuse(fmt::format("libsndfile cannot read this sound (\"{}\"); save it as a WAV of 16-bit or float samples",
                           sf_strerror(nullptr)));
    }
    OpenSound(const OpenSound&) = delete;
    OpenSound& operator=(const OpenSound&) = delete;
    ~OpenSound() { sf_close(sound_); }

    [[nodiscard]] SNDFILE* get() const { return sound_; }
    [[nodiscard]] const SF_INFO& info() const { return info_; }

    [[noreturn]] void refuse(std::string_view cause) const { throw InputError(fmt::format("{}: {}", source_, cause)); }

    void require_whole(sf_count_t frames) const {
        if (const auto cause = shortfall(info_, frames, file_); !cause.empty()) refuse(cause);
        if (frames == 0) refuse("the sound has no samples");
    }

private:
    std::string source_;
    AudioBytes file_;
    SF_INFO info_{};
    SNDFILE* sound_ = nullptr;
};

}  // namespace

// libsndfile's own test takes the byte-order mark of UTF-16 text for MPEG audio.
bool is_audio(std::string_view bytes) {
    for (const std::string_view start : {"RIFX", "RF64", "riff.", "fLaC", "OggS", "caff", "ID3\2", "ID3\3", "ID3\4"}) {
        if (bytes.starts_with(start) && bytes.find('\0') != std::string_view::npos) return true;
    }
    const bool mp3_frame = (number_at(bytes, 0, 2, std::endian::big) & 0xFFE6U) == 0xFFE2U;
    return mp3_frame || (bytes.starts_with("RIFF") && !holds_at(bytes, 8, "WEBP")) ||
           (bytes.starts_with("FORM") && holds_at(bytes, 8, "AIF"));
}

Samples decode_audio(std::string_view bytes, const std::string& source, std::string_view channel) {
    OpenSound sound(bytes, source);
    const SF_INFO& info = sound.info();
    const double number = channel.empty() ? 1 : parse_number(channel).value_or(0);
    if (number < 1 || number > info.channels || number != std::floor(number))
        sound.refuse(fmt::format("a sound's column is the number of a channel, and this one has {}", info.channels));
    const int count = channel.empty() ? info.channels : 1;

    constexpr sf_count_t block_frames = 1024;
    std::vector<double> block(block_frames * info.channels);
    Samples samples{.rate = 1.0 * info.samplerate};
    for (sf_count_t frames = 0; (frames = sf_readf_double(sound.get(), block.data(), block_frames)) > 0;) {
        for (sf_count_t frame = 0; frame < frames; ++frame) {
            const auto first = block.begin() + frame * info.channels + static_cast<int>(number) - 1;
            const double mean = std::accumulate(first, first + count, 0.0) / count;
            if (!std::isfinite(mean) || std::abs(mean) > std::numeric_limits<float>::max()) {
                sound.refuse(
                    fmt::format("sample {} is {}; it must be finite as a float32", samples.values.size() + 1, mean));
            }
            samples.values.push_back(static_cast<float>(mean));
        }
        if (samples.values.size() > most_audio_frames) sound.refuse("the sound is over 268 million samples long");
    }
    sound.require_whole(std::ssize(samples.values));
    return samples;
}

struct StereoReader::State {
    OpenSound sound;
    std::vector<float> channels;
    std::vector<float> stereo;
    bool finite = true;

    State(std::string_view bytes, std::string source)
        : sound(bytes, std::move(source)), channels(block_samples * sound.info().channels) {}
};

StereoReader::StereoReader(std::string_view bytes, std::string source)
    : state_(std::make_unique<State>(bytes, std::move(source))) {}

StereoReader::~StereoReader() = default;

int StereoReader::rate() const {
    return state_->sound.info().samplerate;
}

std::span<const float> StereoReader::read() {
    const std::size_t count = state_->sound.info().channels;
    const sf_count_t samples = sf_readf_float(state_->sound.get(), state_->channels.data(), block_samples);
    state_->stereo.resize(2 * std::max<sf_count_t>(samples, 0));
    const float* channels = state_->channels.data();
    const std::span<float> stereo = state_->stereo;
    for (std::size_t n = 0; n < stereo.size(); ++n) {
        const float* first = channels + n / 2 * count;
        const float value =
            count == 2 ? channels[n] : std::accumulate(first, first + count, 0.0F) / static_cast<float>(count);
        state_->finite = state_->finite && std::isfinite(value);
        stereo[n] = std::isfinite(value) ? std::clamp(value, -1.0F, 1.0F) : 0;
    }
    return stereo;
}

void StereoReader::seek(std::int64_t sample) {
    sf_seek(state_->sound.get(), sample, SEEK_SET);
}

void StereoReader::require_whole(std::int64_t samples) const {
    state_->sound.require_whole(samples);
    if (!state_->finite) state_->sound.refuse("the sound has samples that are not finite numbers");
}

}  // namespace wavetank
