#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include "base/stopwatch.hpp"
#include "base/tell.hpp"
#include "gl/loader.hpp"
#include "gui/panels/fire_row.hpp"
#include "gui/panels/wording.hpp"
#include "gui/widgets/format.hpp"
#include "gui/window/framebuffer.hpp"
#include "gui/window/window.hpp"
#include "scene/files.hpp"
#include "scene/import/open.hpp"
#include "scene/schema/schema.hpp"
#include "scene/schema/setting.hpp"
#include "scene/wave_kind.hpp"
#include "sim/faintness.hpp"

namespace wavetank {
namespace {

/// An edit that takes longer than this waits until its slider is let go.
constexpr double slowest_live_edit = 0.08;

/// Applies "table.key" to a struct that is no part of the scene, if the table is its own.
template <class T>
bool set_field(const Schema<T>& table, T& item, const SetSetting& command, WaveType wave = {}) {
    if (!command.key.starts_with(fmt::format("{}.", table.name))) return false;
    table.of({.key = command.key.substr(table.name.size() + 1)}).set(item, command.value, wave);
    return true;
}

/// Empty unless the command is an edit.
std::string edited_key(const Command& command) {
    if (const auto* revise = std::get_if<Revise>(&command)) return revise->key;
    if (std::holds_alternative<Resize>(command)) return "tank.size";
    const auto* set = std::get_if<SetSetting>(&command);
    return set != nullptr ? set->key : "";
}

std::size_t rewind_bytes(const Preferences& preferences) {
    return static_cast<std::size_t>(preferences.rewind_memory) << 20U;
}

GLFWmonitor* monitor_at(int x, int y) {
    int count = 0;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(monitors, count)) {
        std::array<int, 4> area{};
        glfwGetMonitorWorkarea(monitor, area.data(), &area[1], &area[2], &area[3]);
        if (x >= area[0] && x < area[0] + area[2] && y >= area[1] && y < area[1] + area[3]) return monitor;
    }
    return glfwGetPrimaryMonitor();
}

}  // namespace

bool Window::attempt(const std::function<void()>& work, Toasts::Kind kind) {
    std::string message;
    try {
        work();
        return true;
    } catch (const gl::ContextLost&) {
        throw;  // there is nothing left to draw a toast with
    } catch (const Error& error) {
        message = error.what();
    } catch (const std::filesystem::filesystem_error& error) {
        message = fmt::format("{}: {}", error.path1().string(), error.code().message());
    } catch (const std::bad_alloc&) {
        message = "there is not enough memory for that; lower the resolution";
    }
    interface_.toasts().add(kind, capitalized(message));
    return false;
}

void Window::announce(const std::filesystem::path& saved) {
    interface_.toasts().add(Toasts::Kind::success, fmt::format("Saved {}", saved.string()));
    tell("saved " + saved.string());
}

void Window::spare_inputs(const std::filesystem::path& output) {
    wavetank::spare_inputs(session_->document(), output, documents_.origin().path());
}

void Window::choose_file(FileRequest request) {
    if (request.purpose == FileRequest::Purpose::save) {
        request.chosen = [this, write = std::move(request.chosen)](const std::filesystem::path& file) {
            spare_inputs(file);
            write(file);
        };
    }
    documents_.choose_file(std::move(request));
}

void Window::post(Command command) {
    commands_.push_back(std::move(command));
}

void Window::apply_commands() {
    const bool dragging = glfwGetMouseButton(handle(), GLFW_MOUSE_BUTTON_LEFT) == GLFW_PRESS || editor().dragging();
    Commands commands = std::exchange(commands_, {});
    // A slider repeats its value in every frame, until it is let go or is back at the value in force.
    if (auto held = std::exchange(held_edit_, {}); held && !dragging)
        commands.insert(commands.begin(), std::move(*held));
    for (const Command& command : commands) {
        const std::string key = edited_key(command);
        if (dragging && !key.empty() && key == slow_key_) {
            held_edit_ = command;
            continue;
        }
        interface_.toasts().withdraw_refusal();
        const Stopwatch watch;
        attempt([&] { std::visit([this](const auto& what) { this->apply(what); }, command); },
                key.empty() ? Toasts::Kind::error : Toasts::Kind::refusal);
        if (watch.seconds() > slowest_live_edit) slow_key_ = key;
        if (!dragging) session_->end_gesture();
        if (session_->paused()) meters_.invalidate();
        quiet_seconds_ = 0;
    }
    if (dragging) return;
    slow_key_.clear();
    session_->end_gesture();
}

void Window::apply(const PlayBack& command) {
    session_->play_back(command.array);
    if (!session_->paused()) return;
    toasts().add(Toasts::Kind::advice, "It plays back when the tank runs again", Toasts::Offer("Play", Action::pause));
}

void Window::apply(Action action) {
    const auto show = [&](ViewMode mode) {
        session_->set("view.mode", schema<View>().find("mode")->get({.mode = mode}));
    };
    switch (action) {
        case Action::pause: return session_->set_paused(!session_->paused());
        case Action::step: return session_->step();
        case Action::fire: return session_->fire(burst_sources(session_->scene()));
        case Action::reset: return restart();
        case Action::mesh: return show(ViewMode::mesh);
        case Action::cubes: return show(ViewMode::cubes);
        case Action::flat: return show(ViewMode::flat);
        case Action::water: return show(ViewMode::water);
        case Action::next_look: {
            const std::vector<std::string_view>& looks = schema<View>().find("look")->info.choices;
            std::size_t next = (static_cast<std::size_t>(session_->scene().view.look) + 1) % looks.size();
            if (!is_offered(looks[next], session_->scene().tank.wave)) next = 0;
            return session_->set("view.look", Value::of(std::string(looks[next])));
        }
        case Action::home: return session_->aim(session_->baseline().view);
        case Action::screenshot: screenshot_wanted_ = true; return;
        case Action::record: return toggle_recording(Recording::Kind::video);
        case Action::record_frames: return toggle_recording(Recording::Kind::frames);
        case Action::panels: return interface_.toggle_panels();
        case Action::full_screen: return toggle_full_screen();
        case Action::help: return interface_.toggle_help();
        case Action::quit: return documents_.quit();
        case Action::present: return interface_.set_presenting(!interface_.presenting());
        case Action::theory: return interface_.toggle_theory();
        default: break;
    }
    for (Part* part : interface_.parts()) {
        if (part->act(action)) return;
    }
}

void Window::apply(const SetSetting& command) {
    if (set_field(finger_schema(), finger_, command, session_->scene().tank.wave)) return;
    if (set_field(preferences_schema(), preferences_, command)) {
        session_->set_rewind_memory(rewind_bytes(preferences_));
        if (!setup_.preferences_file.empty()) save_preferences(setup_.preferences_file, preferences_);
        return;
    }
    if (command.key != "tank.wave") {
        const bool had_own_colors = !session_->scene().view.colormap.colors.empty();
        session_->set(command.key, command.value);
        // Whoever chooses colours wants to see them, and not a mix with the material's.
        if (!had_own_colors && !session_->scene().view.colormap.colors.empty())
            session_->set("view.colormap_mix", Value::of(1.0));
        if (command.key.starts_with("tank.")) offer_pace();
        return;
    }
    const std::size_t wave = decode_choice(command.value, schema<Tank>().find("wave")->info);
    const std::string losses = session_->set_wave(static_cast<WaveType>(wave));
    if (!losses.empty()) toasts().add(Toasts::Kind::success, losses);
}

void Window::open_pasted(const std::string& text) {
    Opened opened = open_text(text);
    documents_.open_unsaved(std::move(opened.scene), std::move(opened.warnings));
}

/// Pins a setting's row at the top of the first tab, or takes it away from there.
void Window::toggle_pin(std::string key) {
    constexpr std::string_view prefix = "pinned.";
    if (key.starts_with(prefix)) key.erase(0, prefix.size());
    Scene scene = session_->scene();
    const std::size_t before = scene.sliders.size();
    if (std::erase_if(scene.sliders,
                      [&](const Slider& slider) { return same_setting(session_->scene(), slider.key, key); }) == 0)
        scene.sliders.push_back({key});
    session_->edit(std::move(scene));
    if (session_->scene().sliders.size() > before)
        toasts().add(Toasts::Kind::success, "Pinned at the top of the Waves tab");
}

void Window::apply(Backend backend) {
    session_->switch_solver(backends_.factory({backend, setup_.solver.threads}));
    setup_.solver.backend = backend;
}

void Window::open(Scene scene) {
    session_ = std::make_unique<Session>(
        std::move(scene), solvers(), [this](const Job& job) { standby_.run(job); }, rewind_bytes(preferences_));
    yardstick_ = session_->yardstick();
    finger_ = yardstick_.finger;
    fresh_starts_ = jumps_ = 0;
    interface_.note_new_scene();
    interface_.release_layout();
    interface_.properties().forget_ranges();
    meters_.restart();
    interface_.toasts().renew_warning();
    interface_.toasts().dismiss_old_errors();
    for (Part* part : interface_.parts()) part->started(true);
}

void Window::restart() {
    (*session_).reset();
    note_restart();
}

void Window::note_restart() {
    meters_.restart();
    for (Part* part : interface_.parts()) part->started(false);
}

bool Window::note_jump() {
    if (std::exchange(jumps_, session_->jumps()) == session_->jumps()) return false;
    meters_.recall(*session_);
    for (Part* part : interface_.parts()) part->jumped();
    return true;
}

/// Pacing, plots and recordings all go by the time, which must tell one step from the next.
void Window::restart_if_clock_is_coarse() {
    if (!session_->simulation().clock().coarse()) return;
    session_->reset_in_this_tank();
    note_restart();
    toasts().add(Toasts::Kind::success, "Restarted at t = 0, as the step had become too short for the clock to count");
}

void Window::warn_if_faint() {
    // A signal may begin with a faint tail.
    if (session_->time() < WaveKind(session_->scene()).crossing_time()) return;
    try {
        require_strong_enough(session_->simulation(), session_->simulation().shown());
        told_faint_ = false;
    } catch (const InputError& error) {
        if (!std::exchange(told_faint_, true)) toasts().add(Toasts::Kind::error, capitalized(error.what()));
    }
}

void Window::toggle_full_screen() {
    auto& [x, y, width, height] = windowed_;
    if (glfwGetWindowMonitor(handle()) != nullptr)
        return glfwSetWindowMonitor(handle(), nullptr, x, y, width, height, 0);
    glfwGetWindowPos(handle(), &x, &y);
    glfwGetWindowSize(handle(), &width, &height);
    GLFWmonitor* monitor = monitor_at(x + width / 2, y + height / 2);
    const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
    if (mode == nullptr) throw Error("there is no monitor to fill");
    glfwSetWindowMonitor(handle(), monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
}

void Window::toggle_recording(Recording::Kind kind) {
    if (recording_) {
        attempt([&] { finish_recording(); });
        return recording_.reset();
    }
    if (kind == Recording::Kind::video && !ffmpeg_version()) {
        const std::string message = fmt::format("Recording a video needs ffmpeg. {}", ffmpeg_advice);
        tell(message + " Ctrl+F9 records numbered PNGs instead.");
        return interface_.toasts().add(Toasts::Kind::error, message, Action::record_frames);
    }
    // Without a GPU there is no time to draw the tank twice, so the video is the picture that the window shows.
    const PixelSize size =
        device_.software && !preferences_.capture_panels ? picture_size() : framebuffer_size(window_);
    recording_.emplace(setup_.capture_folder, kind, size, device_.software ? 30 : 60, preferences_.capture_panels);
}

void Window::pass_on_encoder_note() {
    const std::optional<std::string> note = recording_->take_note();
    if (!note) return;
    toasts().add(Toasts::Kind::success, capitalized(*note));
    tell(*note);
}

void Window::finish_recording() {
    if (!recording_) return;
    recording_->finish();
    pass_on_encoder_note();
    announce(recording_->path());
}

}  // namespace wavetank
