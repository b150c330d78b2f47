#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "io/image.hpp"

namespace wavetank {

/// The version of the ffmpeg on the PATH, such as "5.1.9"; nothing if there is none. It takes about 0.1 s.
std::optional<std::string> ffmpeg_version();

inline constexpr std::string_view ffmpeg_advice =
    "Install ffmpeg with `sudo apt install ffmpeg`, or get it from https://ffmpeg.org/download.html.";

struct VideoFormat {
    int width = 0;  ///< of every frame, in pixels. A video pads an odd side to even.
    int height = 0;
    double fps = 0;  ///< a whole number, or so many 1001ths, as 29.97 is
    /// A recording of the window: encoded as cheaply as possible, straight to its final name, and playable even if the
    /// program is killed. Otherwise quality comes first, and the output appears whole or not at all.
    bool live = false;
    Channels channels = Channels::rgb;  ///< MP4 has no alpha, and only numbered PNGs are gray
};

/// Where the frames of a video go. Destroying it before finish() completes a live output and discards any other.
class FrameSink {
public:
    FrameSink() = default;
    FrameSink(const FrameSink&) = delete;
    FrameSink& operator=(const FrameSink&) = delete;
    virtual ~FrameSink() = default;

    /// Adds exactly one frame, waiting if the encoder is behind. Throws an Error if an earlier frame failed.
    virtual void add(Image frame) = 0;
    /// Adds to the sound, which starts with the first frame: left and right in turn, at the same rate in every call.
    /// Outputs that have no sound ignore it.
    virtual void add_sound(std::span<const float> /*samples*/, int /*rate*/) {}
    /// Waits for the encoder and completes the output. Throws an Error if it failed or has no frames.
    virtual void finish() = 0;

    /// What the user should be told about the encoding, once. It is known soon after the first frame.
    [[nodiscard]] virtual std::optional<std::string> take_note() { return std::nullopt; }

    /// Waits at most `seconds`, and says whether add() would now return at once.
    [[nodiscard]] virtual bool wait_for_room(double /*seconds*/) { return true; }
    /// Tells that no frame will follow, waits at most `seconds`, and says whether finish() would now return at once.
    [[nodiscard]] virtual bool wait_for_end(double /*seconds*/) { return true; }
};

/// Starts a .mp4, .webm, .mov or .gif, or PNGs numbered from 0 in a folder that is created if need be. Frames are
/// encoded on a background thread. Throws an InputError if the output cannot be created, and an Error if ffmpeg is
/// missing.
std::unique_ptr<FrameSink> open_frames(const std::filesystem::path& path, VideoFormat format);

}  // namespace wavetank
