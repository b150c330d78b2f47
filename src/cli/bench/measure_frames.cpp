#include <GLFW/glfw3.h>

#include "base/stopwatch.hpp"
#include "cli/bench/contender.hpp"
#include "cli/bench/measure.hpp"
#include "gui/window/window.hpp"
#include "scene/schema/schema.hpp"
#include "scene/toml/load.hpp"
#include "scene/wave_kind.hpp"

namespace wavetank {
namespace {

constexpr PixelSize frame_size{1280, 720};
/// Every frame is given the simulated time of one at 60 Hz.
constexpr double frame_time = 1.0 / 60;

struct FrameCase {
    std::string_view name;
    Scene scene;
};

std::vector<FrameCase> all_cases(const Effort& effort) {
    const auto opening = [](ViewMode mode) {
        Scene scene = builtin_scene(opening_scene);
        scene.view.mode = mode;
        return FrameCase{opening_scene, scene};
    };
    const auto busy = [](int side, ViewMode mode) {
        constexpr int steps_per_frame = 16;
        Scene scene = busy_scene(side);
        scene.view.mode = mode;
        scene.view.time_scale = steps_per_frame * WaveKind(scene.tank).time_step() / frame_time;
        return FrameCase{"busy", scene};
    };
    const int side = effort.sides.front();
    return {opening(ViewMode::mesh),   opening(ViewMode::cubes),   opening(ViewMode::flat),
            opening(ViewMode::water),  busy(side, ViewMode::flat), busy(2 * side, ViewMode::flat),
            busy(side, ViewMode::mesh)};
}

/// `frame` draws one, and returns the quality that it had.
FrameResult time_frames(const FrameCase& what, const Session& session, const Effort& effort,
                        const std::function<const Quality&()>& frame) {
    for (const Stopwatch settling; settling.seconds() < effort.frame_seconds;) frame();
    const std::int64_t first_step = session.simulation().steps();
    FrameResult result{std::string(what.name), schema<View>().find("mode")->get(what.scene.view).text,
                       what.scene.tank.resolution};
    std::vector<double> seconds;
    for (const Stopwatch total; total.seconds() < effort.frame_seconds;) {
        const Stopwatch watch;
        result.quality = frame().name;
        seconds.push_back(watch.seconds());
    }
    result.seconds = median(seconds);
    result.steps = static_cast<double>(session.simulation().steps() - first_step) / static_cast<double>(seconds.size());
    effort.tick();
    return result;
}

}  // namespace

std::vector<FrameResult> measure_offscreen_frames(const gl::Device& device, const Effort& effort) {
    std::vector<FrameResult> results;
    Presenter presenter(device);
    Canvas canvas;
    for (const FrameCase& what : all_cases(effort)) {
        Session session(what.scene, solver_factory({}, device));
        const ViewMode mode = what.scene.view.mode;
        QualityGovernor governor(device.software);
        results.push_back(time_frames(what, session, effort, [&]() -> const Quality& {
            const Quality& quality = governor.quality(mode);
            Stopwatch watch;
            session.let_pass(frame_time);
            session.play(infinity);
            const double play_seconds = watch.lap();
            presenter.draw(canvas, frame_size, session.simulation(), session.time(), {}, quality);
            glFinish();
            governor.record(mode, watch.lap(), drawing_budget(device, mode, {.play = play_seconds}));
            return quality;
        }));
    }
    return results;
}

std::vector<FrameResult> measure_window_frames(const Effort& effort) {
    std::vector<FrameResult> results;
    for (const FrameCase& what : all_cases(effort)) {
        Window window(what.scene, {.size = frame_size, .vsync = false});
        results.push_back(time_frames(what, window.session(), effort, [&]() -> const Quality& {
            glfwPollEvents();
            window.frame(frame_time);
            return window.quality();
        }));
    }
    return results;
}

}  // namespace wavetank
