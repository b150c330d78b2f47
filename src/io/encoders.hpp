#pragma once

#include <filesystem>
#include <memory>
#include <stop_token>

#include "io/video.hpp"

// What open_frames() chooses between. Each works on the caller's thread, and leaves no litter if destroyed unfinished.

namespace wavetank {

/// A request to `stop` ends ffmpeg, and so fails whatever waits for it.
std::unique_ptr<FrameSink> open_ffmpeg(const std::filesystem::path& path, VideoFormat format,
                                       const std::stop_token& stop);

/// Null unless `path` is a frame pattern.
std::unique_ptr<FrameSink> open_numbered_frames(const std::filesystem::path& path, VideoFormat format);

}  // namespace wavetank
