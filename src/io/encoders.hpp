#pragma once

#include <filesystem>
#include <memory>

#include "io/video.hpp"

// What open_frames() chooses between. Each works on the caller's thread, and leaves no litter if destroyed unfinished.

namespace wavetank {

std::unique_ptr<FrameSink> open_ffmpeg(const std::filesystem::path& path, VideoFormat format);

/// Null unless `path` is a frame pattern.
std::unique_ptr<FrameSink> open_numbered_frames(const std::filesystem::path& path, VideoFormat format);

}  // namespace wavetank
