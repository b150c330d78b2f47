#include <fmt/format.h>

#include <utility>

#include "io/encoders.hpp"
#include "io/process.hpp"
#include "io/text.hpp"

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
                                   has_alpha(format) ? "rgba" : "rgb0", format.width, format.height, format.fps));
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

/// Players need yuv420p. The tags alone would not change ffmpeg's default BT.601 conversion.
std::string bt709_options(VideoFormat format) {
    return fmt::format(
        "-vf {},scale=out_color_matrix=bt709:out_range=tv:flags={},format={},"
        "setparams=colorspace=bt709:color_primaries=bt709:color_trc=bt709:range=tv "
        "-colorspace bt709 -color_primaries bt709 -color_trc bt709 -color_range tv",
        pad_to_even, format.live ? "bilinear" : "bicubic+accurate_rnd", has_alpha(format) ? "yuva420p" : "yuv420p");
}

std::string codec_options(std::string_view extension, VideoFormat format) {
    if (extension == ".webm") {
        return format.live
                   ? fmt::format(
                         "-c:v libvpx-vp9 -deadline realtime -cpu-used 8 -row-mt 1 -lag-in-frames 0 "
                         "-crf 30 -b:v 0 -g {} -cluster_time_limit 1000 -flush_packets 1 -f webm",
                         format.fps)
                   : "-c:v libvpx-vp9 -deadline good -cpu-used 4 -row-mt 1 -crf 24 -b:v 0 -fflags +bitexact -f webm";
    }
    // Each keyframe completes a fragment, and a killed recording plays up to its last complete one.
    return format.live ? fmt::format(
                             "-c:v libx264 -preset ultrafast -tune zerolatency -crf 20 -g {} "
                             "-movflags +frag_keyframe+empty_moov -flush_packets 1 -f mp4",
                             format.fps)
                       : "-c:v libx264 -preset fast -crf 17 -movflags +faststart -f mp4";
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

/// MP4 and WebM, which ffmpeg encodes as the frames come.
class MovieSink final : public FrameSink {
public:
    MovieSink(const fs::path& path, VideoFormat format, KillSwitch& stop)
        : file_(std::in_place, path),
          remover_{format.live ? path : fs::path()},
          ffmpeg_(FfmpegCall()
                      .frames_from_pipe(format)
                      .options(bt709_options(format))
                      .options(codec_options(lower_extension(path), format))
                      .file(format.live ? path : file_->temporary()),
                  path, stop) {
        if (format.live) file_.reset();  // it has shown that the name can be created
    }

    void add(Image frame) override { ffmpeg_.add(frame); }

    void finish() override {
        ffmpeg_.finish();
        if (file_) commit_if_written(*file_);
    }

private:
    std::optional<OutputFile> file_;  ///< declared first, so that it is removed only after ffmpeg has been stopped
    EmptyFileRemover remover_;
    Ffmpeg ffmpeg_;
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
        throw InputError(fmt::format(
            "{}: an MP4 cannot be transparent; write a .webm, a .gif or numbered frames such as frames/%05d.png",
            path.string()));
    }
    if (extension == ".mp4" || extension == ".webm") return std::make_unique<MovieSink>(path, format, stop);
    if (extension != ".gif") {
        throw InputError(
            fmt::format("{}: a video's name must end in .mp4, .webm or .gif, or number its frames as in "
                        "frames/%05d.png",
                        path.string()));
    }
    if (format.fps > max_gif_fps) {
        throw InputError(fmt::format("{}: a GIF has at most {} frames a second", path.string(), max_gif_fps));
    }
    return std::make_unique<GifSink>(path, format, stop);
}

}  // namespace wavetank
