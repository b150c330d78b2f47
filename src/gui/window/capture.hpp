#pragma once

#include <filesystem>
#include <memory>

#include "export/screenshot.hpp"
#include "export/soundtrack.hpp"
#include "gl/objects.hpp"
#include "io/video.hpp"
#include "render/pixels.hpp"

namespace wavetank {

/// A video or a run of PNGs that is being recorded. Destroying it completes what there is.
class Recording {
public:
    enum class Kind { video, frames };

    Recording(const std::filesystem::path& folder, Kind kind, PixelSize size, int fps, bool with_panels);

    void add(Image frame);
    /// The sound of a frame that shows the simulation at `time`.
    void add_sound(const Simulation& simulation, double time);
    void finish() { sink_->finish(); }
    [[nodiscard]] std::optional<std::string> take_note() { return sink_->take_note(); }

    /// The file, or the folder of frames.
    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    [[nodiscard]] PixelSize size() const { return size_; }
    [[nodiscard]] bool with_panels() const { return with_panels_; }
    [[nodiscard]] double frame_seconds() const { return 1.0 / fps_; }
    [[nodiscard]] double seconds() const { return static_cast<double>(frames_) / fps_; }

private:
    std::filesystem::path path_;
    PixelSize size_;
    int fps_;
    bool with_panels_;
    std::int64_t frames_ = 0;
    Soundtrack soundtrack_{1.0 * fps_};
    std::unique_ptr<FrameSink> sink_;
};

/// Reads what has been drawn for the window.
class WindowGrabber {
public:
    /// The window's framebuffer, which is `window` large, fitted into a picture of `size`.
    Image grab(PixelSize window, PixelSize size);

private:
    gl::Texture texture_{"window copy"};
    gl::Framebuffer framebuffer_{"window copy"};
};

}  // namespace wavetank
