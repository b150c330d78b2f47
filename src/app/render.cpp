#include <fmt/core.h>

#include "app/commands.hpp"
#include "app/interrupt.hpp"
#include "app/offline.hpp"
#include "app/progress.hpp"
#include "gl/context.hpp"
#include "io/video.hpp"
#include "scene/load.hpp"
#include "stage/presenter.hpp"
#include "ui/gui.hpp"
#include "ui/overlays.hpp"

namespace wavetank {
namespace {

/// A scene in front of a camera that has all the time it needs.
class Studio {
public:
    Studio(const Scene& scene, const RenderOptions& options)
        : size_(options.size),
          simulation_(start_simulation(scene, solver_factory(options.solver, device_))),
          presenter_(device_) {
        if (options.overlays)
            gui_.emplace(nullptr, std::clamp(std::min(size_.width / 960.0, size_.height / 720.0), 0.8, 8.0));
    }

    [[nodiscard]] const Simulation& simulation() const { return *simulation_; }

    /// Goes to the first picture's time. The gain sees the wave on the way, as a viewer would have.
    void wind_to(double time) {
        constexpr int glimpses = 16;
        require_reachable(*simulation_, time);
        Progress progress("simulating");
        for (int n = 0; n <= glimpses; ++n) {
            advance_in_slices(*simulation_, Simulation::unlimited, time * n / glimpses,
                              [&] { progress.show(simulation_->time() / time); });
            gain_.follow(simulation_->read(), infinity);
        }
        time_ = time;
    }

    void play(double seconds) {
        time_ += seconds * simulation_->scene().view.time_scale;
        advance_in_slices(*simulation_, Simulation::unlimited, time_, throw_if_interrupted);
        gain_.follow(simulation_->read(), seconds);
    }

    Image shoot() {
        presenter_.draw(canvas_, size_, *simulation_, time_, gain_, Quality::best());
        if (gui_) {
            gui_->begin_picture(size_);
            const Scene& scene = simulation_->scene();
            draw_overlays(*gui_, {{}, gui_->size()}, scene, time_, gain_.range(scene.view));
            canvas_.bind();
            gui_->end();
        }
        return canvas_.read();
    }

private:
    gl::HeadlessContext context_;
    gl::Device device_ = gl::query_device();
    PixelSize size_;
    std::unique_ptr<Simulation> simulation_;
    Presenter presenter_;
    Canvas canvas_;
    Gain gain_;
    std::optional<Gui> gui_;
    double time_ = 0;
};

void render_picture(const Scene& scene, const RenderOptions& options) {
    OutputFile file(options.output);
    Studio studio(scene, options);
    studio.wind_to(options.time.value_or(scene.view.poster_time));
    write_png(file, studio.shoot());
    throw_if_interrupted();
    file.commit();
}

void render_video(const Scene& scene, const RenderOptions& options) {
    const std::int64_t frames = std::llround(options.duration * options.fps);
    if (frames == 0) {
        throw InputError(fmt::format("--duration {:g} at --fps {} is less than one frame; make it longer",
                                     options.duration, options.fps));
    }
    const std::unique_ptr<FrameSink> sink =
        open_frames(options.output, {options.size.width, options.size.height, options.fps});
    Studio studio(scene, options);
    require_reachable(studio.simulation(), options.duration * scene.view.time_scale);
    studio.wind_to(options.time.value_or(0));
    Progress progress("rendering");
    for (std::int64_t frame = 0; frame < frames; ++frame) {
        progress.show(static_cast<double>(frame) / static_cast<double>(frames));
        if (frame > 0) studio.play(1.0 / options.fps);
        sink->add(studio.shoot());
    }
    throw_if_interrupted();
    sink->finish();
}

}  // namespace

void render_command(const RenderOptions& options) {
    Scene scene = load_scene(options.scene, options.settings);
    scene.view.mode = options.view.value_or(scene.view.mode);
    const std::string extension = lower_extension(options.output);
    if (extension != ".png" && extension != ".mp4" && extension != ".webm" && extension != ".gif") {
        throw InputError(
            fmt::format("-o \"{}\" must end in .png for a picture, or .mp4, .webm or .gif for a video, or number "
                        "its frames as in frames/%05d.png",
                        options.output.string()));
    }
    catch_interrupts();
    if (extension == ".png" && !is_frame_pattern(options.output)) {
        render_picture(scene, options);
    } else {
        render_video(scene, options);
    }
}

}  // namespace wavetank
