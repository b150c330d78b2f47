#pragma once

#include <filesystem>
#include <memory>
#include <mutex>

#include "io/process.hpp"
#include "io/video.hpp"

// What open_frames() chooses between. Each works on the caller's thread, and leaves no litter if destroyed unfinished.

namespace wavetank {

/// Lets one thread kill the process that another is waiting for. libc++ has std::stop_token only from version 20.
class KillSwitch {
public:
    /// Takes the place of the process watched before, and may be null.
    void watch(Process* process) {
        const std::scoped_lock lock(mutex_);
        process_ = process;
        if (pressed_ && process_ != nullptr) process_->kill();
    }

    /// Kills the process that is watched, and any that is watched later.
    void press() {
        const std::scoped_lock lock(mutex_);
        pressed_ = true;
        if (process_ != nullptr) process_->kill();
    }

private:
    std::mutex mutex_;
    Process* process_ = nullptr;
    bool pressed_ = false;
};

/// Pressing `stop` ends ffmpeg, and so fails whatever waits for it. The switch must outlive the sink.
std::unique_ptr<FrameSink> open_ffmpeg(const std::filesystem::path& path, VideoFormat format, KillSwitch& stop);

/// Null unless `path` is a frame pattern.
std::unique_ptr<FrameSink> open_numbered_frames(const std::filesystem::path& path, VideoFormat format);

}  // namespace wavetank
