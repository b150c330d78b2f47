#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <set>

#include "gl/glfw.hpp"
#include "gl/swap_chain.hpp"
#include "gui/panels/documents/documents.hpp"
#include "gui/panels/drawing/drawing_tools.hpp"
#include "gui/panels/export/exporter.hpp"
#include "gui/panels/interface.hpp"
#include "gui/panels/jukebox.hpp"
#include "gui/panels/measuring/measuring_tools.hpp"
#include "gui/panels/modes/modes_panel.hpp"
#include "gui/panels/time_bar.hpp"
#include "gui/window/camera_control.hpp"
#include "gui/window/capture.hpp"
#include "gui/window/input.hpp"
#include "gui/window/meters.hpp"
#include "gui/window/standby.hpp"
#include "render/presenter/budget.hpp"
#include "render/presenter/presenter.hpp"

namespace wavetank {

/// The window and its frame loop. window.cpp has the frame, window_input.cpp the keys and the pointer, and
/// window_commands.cpp what the commands do.
class Window final : public Host {
public:
    struct Setup {
        PixelSize size{1280, 720};
        BackendChoice solver;
        std::filesystem::path capture_folder;
        std::filesystem::path preferences_file;
        Documents::Setup documents;
        bool vsync = true;
    };

    /// Throws gl::NoDisplay if there is no screen.
    Window(Scene scene, Setup setup);

    /// Draws frames in real time until the window is closed or `stop` says so, and then completes any recording.
    void run(const std::function<bool()>& stop);
    /// One frame, `elapsed` seconds after the last. It handles the input that GLFW has delivered, and waits for none.
    void frame(double elapsed);

    /// Carries out a command in the next frame.
    void post(Command command);

    [[nodiscard]] bool closed() const { return closed_; }
    [[nodiscard]] bool recording() const { return recording_.has_value(); }
    [[nodiscard]] Documents& documents() { return documents_; }
    [[nodiscard]] Editor& editor() { return drawing_.editor(); }
    [[nodiscard]] MeasuringTools& measuring() { return measuring_; }
    [[nodiscard]] ModesPanel& modes() { return modes_; }
    [[nodiscard]] Exporter& exporter() { return exporter_; }
    [[nodiscard]] Interface& interface() { return interface_; }
    [[nodiscard]] const Readouts& readouts() const { return meters_.readouts; }
    [[nodiscard]] const Gain& gain() const { return meters_.gain(); }
    [[nodiscard]] const Quality& quality() const;
    [[nodiscard]] const FrameCosts& costs() const { return costs_; }

    [[nodiscard]] Session& session() override { return *session_; }
    [[nodiscard]] Gui& gui() override { return gui_; }
    [[nodiscard]] Toasts& toasts() override { return interface_.toasts(); }
    [[nodiscard]] const gl::Device& device() const override { return device_; }
    [[nodiscard]] SolverFactory solvers() override { return backends_.factory(setup_.solver); }
    [[nodiscard]] GLFWwindow* handle() const override { return window_.handle(); }
    [[nodiscard]] const std::filesystem::path& capture_folder() const override { return setup_.capture_folder; }
    [[nodiscard]] const Preferences& preferences() const override { return preferences_; }
    [[nodiscard]] Image picture_of_tank(const View& view, PixelSize size) override;
    void open(Scene scene) override;
    void restart() override;
    void choose_file(FileRequest request) override;
    void spare_inputs(const std::filesystem::path& output) override;
    bool attempt(const std::function<void()>& work) override { return attempt(work, Toasts::Kind::error); }
    void announce(const std::filesystem::path& saved) override;
    void close() override { closed_ = true; }

private:
    [[nodiscard]] Pixel in_picture(ImVec2 point) const;
    [[nodiscard]] PixelSize picture_size() const;
    [[nodiscard]] PixelBox picture_box() const;
    [[nodiscard]] double frame_period() const;
    [[nodiscard]] bool idle() const;

    void handle_input();
    void handle_key(const InputEvent& event);
    void handle_pointer(const InputEvent& event);
    void handle_poke(const InputEvent& event, bool on_tank);
    void handle_tool(const InputEvent& event, bool on_tank);
    [[nodiscard]] std::string hint();
    void note_restart();
    bool note_jump();
    void restart_if_clock_is_coarse();
    void warn_if_faint();
    void play(double elapsed);
    void draw_tank(PixelBox box);
    void read_cursor();
    void lay_out_panels();
    void show_tank(PixelBox box);
    void draw_panels(PixelBox tank);
    [[nodiscard]] Image photograph(const View& view, PixelSize size, std::optional<double> scale, bool overlays);
    void capture();
    void keep_frame(double elapsed);

    bool attempt(const std::function<void()>& work, Toasts::Kind kind);
    void update_parts(double seconds);
    void apply_commands();
    void apply(Action action);
    void apply(const SetSetting& command);
    void apply(const Resize& command);
    void offer_pace();
    void follow_scale();
    void apply(const Fire& command) { session_->fire({command.source}); }
    void apply(const PlayBack& command);
    static void apply(const DeferredCall& call) { call(); }
    static void apply(const Revise& command) { command.edit(); }
    void open_pasted(const std::string& text);
    void toggle_pin(std::string key);
    void apply(Backend backend);
    void toggle_full_screen();
    void toggle_recording(Recording::Kind kind);
    void pass_on_encoder_note();
    void finish_recording();

    Setup setup_;
    gl::GlfwWindow window_;
    gl::SwapChain swap_chain_{window_.handle(), setup_.vsync};
    gl::Device device_;
    Backends backends_{device_};
    Input input_;
    Gui gui_;
    Standby standby_{window_, swap_chain_};
    Interface interface_;
    Preferences preferences_;
    std::unique_ptr<Session> session_;
    Finger finger_;
    Yardstick yardstick_;           ///< what finger_ was chosen for
    std::size_t fresh_starts_ = 0;  ///< of the session, as the parts know them
    std::size_t jumps_ = 0;         ///< likewise
    PokeTool poke_tool_;
    CameraControl camera_control_;
    Meters meters_;
    Presenter presenter_;
    QualityGovernor governor_;
    Canvas canvas_;
    Canvas capture_canvas_;
    WindowGrabber grabber_;
    std::optional<Recording> recording_;
    TimeBar time_bar_{*this};
    Documents documents_;
    DrawingTools drawing_;
    MeasuringTools measuring_;
    ModesPanel modes_{*this};
    Exporter exporter_;
    Jukebox jukebox_{*this};
    Commands commands_;
    std::optional<Action> after_typing_;  ///< waits for the typed value to be taken
    std::string slow_key_;                ///< the setting being dragged, if it is too slow to follow its slider
    std::optional<Command> held_edit_;
    std::array<int, 4> windowed_{};  ///< the place and size to come back to from full screen
    std::set<Tool> used_tools_;
    bool closed_ = false;
    bool told_faint_ = false;
    bool screenshot_wanted_ = false;
    bool measured_ = false;  ///< in this frame
    bool caught_up_ = true;  ///< the simulation has reached the moment that was asked of it
    double quiet_seconds_ = 0;
    double kept_frame_age_ = infinity;
    FrameCosts costs_;
};

}  // namespace wavetank
