#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <tuple>
#include <utility>

#include "io/encoders.hpp"
#include "io/frame_rate.hpp"
#include "io/process.hpp"
#include "io/text.hpp"
#include "io/wav.hpp"

namespace wavetank {
namespace {

namespace fs = std::filesystem;

constexpr int max_gif_fps = 100;  // a GIF counts time in hundredths of a second

bool has_alpha(VideoFormat format) {
    return format.channels == Channels::rgba;
}

/// An ffmpeg command line.
class FfmpegCall {
public:
    /// -xerror makes a failure to write the end of the file show in the exit status.
    FfmpegCall() { options("ffmpeg -hide_banner -nostdin -loglevel error -xerror -y"); }

    /// Adds words that are separated by spaces.
    FfmpegCall& options(std::string_view words) {
        while (!words.empty()) {
            const std::string_view word = words.substr(0, words.find(' '));
            arguments_.emplace_back(word);
            words = trim(words.substr(word.size()));
        }
        return *this;
    }

    /// Without the prefix, ffmpeg takes -x.mp4 for an option and a:1.mp4 for a protocol.
    FfmpegCall& file(const fs::path& path) {
        arguments_.push_back("file:" + path.string());
        return *this;
    }

    FfmpegCall& frames_from_pipe(VideoFormat format) {
        return options(fmt::format("-f rawvideo -pixel_format {} -video_size {}x{} -framerate {} -i pipe:0",
                                   has_alpha(format) ? "rgba" : "rgb0", format.width, format.height,
                                   frame_rate_text(format.fps)));
    }

    [[nodiscard]] const std::vector<std::string>& arguments() const { return arguments_; }

private:
    std::vector<std::string> arguments_;
};

/// A running ffmpeg whose failures become errors about `output`.
class Ffmpeg {
public:
    Ffmpeg(const FfmpegCall& call, fs::path output, KillSwitch& stop) try
        : output_(std::move(output)), process_(call.arguments()), stop_(stop) {
        stop_.watch(&process_);
    } catch (const MissingProgram&) {
        throw Error(
            fmt::format("Videos need ffmpeg, which is not installed. {} Numbered PNGs, such as frames/%05d.png, "
                        "work without it.",
                        ffmpeg_advice));
    }
    ~Ffmpeg() { stop_.watch(nullptr); }

    void add(const Image& frame) {
        if (!process_.write(std::as_bytes(std::span(frame.rgba)))) fail(process_.wait());
    }

    void finish() {
        const ProcessResult result = process_.wait();
        if (result.status != 0) fail(result);
    }

    /// Gives it its only frame, and says whether all went well.
    [[nodiscard]] bool takes(const Image& frame) {
        std::ignore = process_.write(std::as_bytes(std::span(frame.rgba)));
        return process_.wait().status == 0;
    }

private:
    [[noreturn]] void fail(const ProcessResult& result) const {
        const std::string_view message = trim(result.output);
        constexpr int killed = 128 + 9;
        throw Error(fmt::format("{}: ffmpeg stopped with status {}{}{}{}", output_.string(), result.status,
                                result.status == killed ? " (it was killed, perhaps for want of memory)" : "",
                                message.empty() ? "" : ": ", message));
    }

    fs::path output_;
    Process process_;
    KillSwitch& stop_;
};

constexpr std::string_view pad_to_even = "pad=ceil(iw/2)*2:ceil(ih/2)*2:color=black@0";

/// The tags alone would not change ffmpeg's default BT.601 conversion.
std::string bt709_options(VideoFormat format, std::string_view pixels) {
    return fmt::format(
        "-vf {},scale=out_color_matrix=bt709:out_range=tv:flags={},format={},"
        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv "
        "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv",
        pad_to_even, format.live ? "bilinear" : "bicubic+accurate_rnd", pixels);
}

struct Encoder {
    std::string_view name;
    std::string_view codec;
    std::string_view quick;    ///< its options for a live recording
    std::string_view careful;  ///< and for any other video
    bool needs_bit_rate = false;
};

constexpr Encoder vp9{"libvpx-vp9", "VP9", "-deadline realtime -cpu-used 8 -row-mt 1 -lag-in-frames 0 -crf 30 -b:v 0",
                      "-deadline good -cpu-used 4 -row-mt 1 -crf 24 -b:v 0"};

constexpr Encoder prores{"prores_ks", "ProRes", "", "-profile:v hq -vendor apl0"};
constexpr Encoder clear_prores{"prores_ks", "ProRes", "", "-profile:v 4444 -vendor apl0"};

/// Those that the most players take come first. Fedora's ffmpeg has no libx264, and every ffmpeg has mpeg4.
constexpr std::array<Encoder, 4> mp4_encoders{
    {{"libx264", "H.264", "-preset ultrafast -tune zerolatency -crf 20", "-preset fast -crf 17"},
     {"libopenh264", "H.264", "", "", true},
     vp9,
     {"mpeg4", "MPEG-4 Part 2", "-q:v 3", "-q:v 2"}}};

std::string encoder_options(const Encoder& encoder, VideoFormat format) {
    constexpr double bits_per_pixel = 0.3;
    std::string options = fmt::format("-c:v {} {}", encoder.name, format.live ? encoder.quick : encoder.careful);
    if (!encoder.needs_bit_rate) return options;
    const double rate = bits_per_pixel * format.width * format.height * format.fps;
    return options + fmt::format(" -b:v {:.0f}", std::clamp(rate, 1e5, 2e8));
}

/// A kind of video file.
struct Container {
    std::string_view extension;
    std::string_view options;
    std::string_view sound;
    /// These two go by whether there is alpha. Without an encoder, one is found by trial.
    std::array<const Encoder*, 2> encoders;
    std::array<std::string_view, 2> pixels;
};

/// Players need yuv420p.
constexpr std::array<Container, 3> movie_containers{
    {{".mp4", "-movflags +faststart -f mp4", "-c:a aac -b:a 256k", {}, {"yuv420p"}},
     {".webm", "-fflags +bitexact -f webm", "-c:a libopus -b:a 192k -ar 48000", {&vp9, &vp9}, {"yuv420p", "yuva420p"}},
     {".mov", "-f mov", "-c:a pcm_s16le", {&prores, &clear_prores}, {"yuv422p10le", "yuva444p10le"}}}};

std::string container_options(const Container& container, VideoFormat format) {
    if (!format.live) return std::string(container.options);
    const bool webm = container.extension == ".webm";
    // Each keyframe completes a fragment, and a killed recording plays up to its last complete one.
    return fmt::format("-g {:.0f} -flush_packets 1 {}", format.fps,
                       webm ? "-cluster_time_limit 1000 -f webm" : "-movflags +frag_keyframe+empty_moov -f mp4");
}

constexpr VideoFormat trial_format{64, 64, 30};

/// Encodes one small frame to nowhere. ffmpeg's own list will not do: Fedora's names libopenh264 where that is a stub.
FfmpegCall trial_of(const Encoder& encoder) {
    return FfmpegCall()
        .frames_from_pipe(trial_format)
        .options(encoder_options(encoder, trial_format))
        .options("-pix_fmt yuv420p -f null -");
}

/// An ffmpeg that reports success and writes nothing must not replace an older file.
void commit_if_written(OutputFile& file) {
    if (std::error_code ignored; fs::file_size(file.temporary(), ignored) == 0) {
        throw Error(fmt::format("{}: ffmpeg wrote nothing", file.path().string()));
    }
    file.commit();
}

/// Takes away a recording that failed before its first byte.
struct EmptyFileRemover {
    fs::path path;

    ~EmptyFileRemover() {
        if (std::error_code ignored; fs::file_size(path, ignored) == 0) fs::remove(path, ignored);
    }
};

/// MP4, WebM and MOV, which ffmpeg encodes as the frames come. The sound waits on disk, and joins them at the end.
class MovieSink final : public FrameSink {
public:
    MovieSink(const fs::path& path, const Container& container, VideoFormat format, KillSwitch& stop)
        : path_(path),
          container_(container),
          format_(format),
          stop_(stop),
          file_(std::in_place, path),
          remover_{format.live ? path : fs::path()},
          encoder_(container.encoders.at(has_alpha(format) ? 1 : 0)) {
        if (format.live) file_.reset();  // it has shown that the name can be created
        // Starting ffmpeg now tells the caller if there is none. Waiting for it is left to add(), which can be stopped.
        ffmpeg_.emplace(encoder_ != nullptr ? call() : trial_of(mp4_encoders.front()), path_, stop_);
    }

    void add(Image frame) override {
        if (encoder_ == nullptr) choose_encoder();
        ffmpeg_->add(frame);
    }

    void add_sound(std::span<const float> samples, int rate) override {
        if (file_ && file_->temporary() == path_)
            throw InputError(
                fmt::format("{}: a video with music must go to a file, not to a pipe or a device", path_.string()));
        if (!sound_) sound_.emplace(path_);
        sound_->write(pcm_bytes(samples));
        sound_rate_ = rate;
    }

    void finish() override {
        ffmpeg_->finish();
        if (sound_) return join_sound(*sound_);
        if (file_) commit_if_written(*file_);
    }

    std::optional<std::string> take_note() override { return std::exchange(note_, {}); }

private:
    [[nodiscard]] const fs::path& silent_video() const { return file_ ? file_->temporary() : path_; }

    void join_sound(OutputFile& sound) {
        sound.close();
        OutputFile whole(path_);
        ffmpeg_.emplace(FfmpegCall()
                            .options("-i")
                            .file(silent_video())
                            .options(fmt::format("-f s16le -ar {} -ac 2 -i", sound_rate_))
                            .file(sound.temporary())
                            .options("-c:v copy")
                            .options(container_.sound)
                            .options(container_.options)
                            .file(whole.temporary()),
                        path_, stop_);
        ffmpeg_->finish();
        commit_if_written(whole);
    }

    [[nodiscard]] FfmpegCall call() const {
        return FfmpegCall()
            .frames_from_pipe(format_)
            .options(bt709_options(format_, container_.pixels.at(has_alpha(format_) ? 1 : 0)))
            .options(encoder_options(*encoder_, format_))
            .options(container_options(container_, format_))
            .file(silent_video());
    }

    [[nodiscard]] bool passes_trial() {
        const auto [width, height] = std::pair(trial_format.width, trial_format.height);
        return ffmpeg_->takes({width, height, std::vector<std::uint8_t>(std::size_t{4} * width * height)});
    }

    /// If none works, the first is left to fail again with ffmpeg's own message.
    void choose_encoder() {
        const Encoder& usual = mp4_encoders.front();
        encoder_ = &usual;
        for (const Encoder& encoder : mp4_encoders) {
            if (&encoder != &usual) ffmpeg_.emplace(trial_of(encoder), path_, stop_);
            if (!passes_trial()) continue;
            encoder_ = &encoder;
            break;
        }
        if (encoder_ != &usual) {
            note_ = fmt::format("this ffmpeg has no {}, so the video is encoded with {} ({})", usual.name,
                                encoder_->name, encoder_->codec);
        }
        ffmpeg_.emplace(call(), path_, stop_);
    }

    fs::path path_;
    const Container& container_;
    VideoFormat format_;
    KillSwitch& stop_;
    std::optional<OutputFile> file_;   ///< declared before ffmpeg_, so that it is removed only after that has stopped
    std::optional<OutputFile> sound_;  ///< never committed
    int sound_rate_ = 0;
    EmptyFileRemover remover_;
    const Encoder* encoder_;  ///< null while ffmpeg_ is a trial
    std::optional<Ffmpeg> ffmpeg_;
    std::optional<std::string> note_;
};

/// One palette for the whole GIF avoids flicker, but is known only after the last frame. Until then the frames wait on
/// disk, losslessly compressed; a single ffmpeg pass would hold them all in memory.
class GifSink final : public FrameSink {
public:
    GifSink(const fs::path& path, VideoFormat format, KillSwitch& stop)
        : stop_(stop),
          file_(path),
          frames_(scratch_for(file_)),
          palette_(scratch_for(file_)),
          first_pass_(
              FfmpegCall()
                  .frames_from_pipe(format)
                  .options(fmt::format("-filter_complex {},format={},split[frames][all];[all]palettegen[palette]",
                                       pad_to_even, has_alpha(format) ? "bgra" : "rgb24"))
                  .options("-map [frames] -c:v ffv1 -f nut")
                  .file(frames_.temporary())
                  .options("-map [palette] -c:v png -f nut")
                  .file(palette_.temporary()),
              path, stop_) {}

    void add(Image frame) override { first_pass_.add(frame); }

    void finish() override {
        first_pass_.finish();
        // Ordered dithering stands still from frame to frame, so it neither shimmers nor swells the file.
        Ffmpeg(FfmpegCall()
                   .options("-f nut -i")
                   .file(frames_.temporary())
                   .options("-f nut -i")
                   .file(palette_.temporary())
                   .options("-filter_complex paletteuse=dither=bayer:bayer_scale=4:diff_mode=rectangle -f gif")
                   .file(file_.temporary()),
               file_.path(), stop_)
            .finish();
        commit_if_written(file_);
    }

private:
    KillSwitch& stop_;
    OutputFile file_;
    OutputFile frames_;
    OutputFile palette_;
    Ffmpeg first_pass_;
};

}  // namespace

std::optional<std::string> ffmpeg_version() {
    ProcessResult result;
    try {
        result = Process({"ffmpeg", "-version"}).wait();
    } catch (const Error&) {
        return std::nullopt;
    }
    constexpr std::string_view label = "ffmpeg version ";
    const std::size_t found = result.output.find(label);
    if (result.status != 0 || found == std::string::npos) return std::nullopt;
    const std::size_t start = found + label.size();
    return result.output.substr(start, result.output.find_first_of(" \n", start) - start);
}

std::unique_ptr<FrameSink> open_ffmpeg(const fs::path& path, VideoFormat format, KillSwitch& stop) {
    const std::string extension = lower_extension(path);
    if (format.channels == Channels::gray) {
        throw InputError(
            fmt::format("{}: height maps have 16 bits, which need a .png or numbered frames such as frames/%05d.png",
                        path.string()));
    }
    if (extension == ".mp4" && has_alpha(format)) {
        throw InputError(
            fmt::format("{}: an MP4 cannot be transparent; write a .mov, a .webm, a .gif or numbered frames such as "
                        "frames/%05d.png",
                        path.string()));
    }
    for (const Container& container : movie_containers) {
        if (extension == container.extension) return std::make_unique<MovieSink>(path, container, format, stop);
    }
    if (extension != ".gif") {
        throw InputError(
            fmt::format("{}: a video's name must end in .mov, .mp4, .webm or .gif, or number its frames as in "
                        "frames/%05d.png",
                        path.string()));
    }
    if (format.fps > max_gif_fps) {
        throw InputError(fmt::format("{}: a GIF has at most {} frames a second", path.string(), max_gif_fps));
    }
    return std::make_unique<GifSink>(path, format, stop);
}

}  // namespace wavetank
