#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "export/photographer.hpp"
#include "export/reel.hpp"
#include "export/seam.hpp"
#include "export/settler.hpp"
#include "export/shot.hpp"
#include "export/soundtrack.hpp"
#include "io/video.hpp"

namespace wavetank {

/// Such as "2 min 5 s left", from the time that `fraction` of the work took. Empty while that is too early to tell.
std::string time_left(double seconds, double fraction);

/// Renders a shot of a scene, a piece at a time, for `render` and the export dialog alike. How the work is cut up
/// changes no pixel. Destroying it before it is done leaves every older file as it was.
class RenderJob {
public:
    /// Creates the output. Throws an InputError if the shot cannot be made. `device` is the current context's.
    RenderJob(Scene scene, Shot shot, const gl::Device& device, SolverFactory factory);

    /// Simulates for a slice or draws one frame, and says whether the output is complete.
    bool work();

    /// What it is doing, such as "rendering", and how much of that is done.
    [[nodiscard]] std::string_view activity() const;
    [[nodiscard]] double progress() const;
    /// What the user should be told, since the last call.
    [[nodiscard]] std::vector<std::string> take_notes() { return std::exchange(notes_, {}); }
    [[nodiscard]] const Canvas& canvas() const { return photographer_->canvas(); }

private:
    enum class Activity { settling, measuring, rehearsing, rendering, encoding, done };

    void open_output();
    void fit_to_loop();
    void cross_fade(std::string_view reason);
    void begin(Activity activity, std::int64_t first, std::int64_t count);
    void begin_after_settling();
    void begin_after_measuring();
    void settle();
    void measure();
    void rehearse();
    void render();
    void encode();
    Image develop(Playhead& playhead);
    [[nodiscard]] bool winding() const;
    [[nodiscard]] std::string height_scale() const;

    Scene scene_;
    Shot shot_;
    SolverFactory factory_;
    PixelSize size_;
    Channels channels_;
    Reel::Cut cut_;
    std::optional<OutputFile> picture_;
    std::unique_ptr<FrameSink> sink_;
    Soundtrack soundtrack_{shot_.fps};
    std::optional<Photographer> photographer_;
    std::optional<Settler> settler_;
    std::optional<Reel> reel_;
    SeamGauge gauge_;
    std::vector<std::string> notes_;
    double peak_ = 0;
    double ghost_ = 0;

    Activity activity_ = Activity::settling;
    std::int64_t first_ = 0;  ///< the reel's frame at which the present activity starts
    std::int64_t count_ = 0;
    std::int64_t done_ = 0;
};

}  // namespace wavetank
