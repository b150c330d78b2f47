#include "gui/window/window.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include "base/stopwatch.hpp"
#include "export/screenshot.hpp"
#include "gl/loader.hpp"
#include "gui/widgets/format.hpp"
#include "gui/widgets/overlays/overlays.hpp"
#include "gui/window/framebuffer.hpp"
#include "session/concealment.hpp"

namespace wavetank {
namespace {

/// After a longer gap, as when the window was being dragged, the wave goes on from where it was.
constexpr double longest_frame = 0.25;
/// Long enough for a tooltip to appear after the pointer stops.
constexpr double seconds_until_idle = 0.7;

Pixel to_pixels(ImVec2 point) {
    const ImVec2 density = ImGui::GetIO().DisplayFramebufferScale;
    return {point.x * density.x, point.y * density.y};
}

}  // namespace

Window::Window(Scene scene, Setup setup)
    : setup_(std::move(setup)),
      window_(setup_.size.width, setup_.size.height, "wavetank", true),
      device_(gl::query_device()),
      input_(window_.handle()),
      gui_(window_.handle(), 1),
      interface_(gui_),
      presenter_(device_),
      governor_(device_.software),
      documents_(*this, setup_.documents),
      drawing_(*this, {[this](const std::string& text) { open_pasted(text); },
                       [this] { interface_.show_tab(Panel::Tab::edit); }}),
      measuring_(*this),
      exporter_(*this) {
    interface_.add(time_bar_);
    interface_.add(documents_);
    interface_.add(drawing_);
    interface_.add(modes_.list_part());
    interface_.add(measuring_);
    interface_.add(modes_);
    interface_.add(exporter_);
    interface_.add(jukebox_);
    // A file that cannot be read may be a newer version's, so it is left as it is.
    if (!attempt([&] { preferences_ = load_preferences(setup_.preferences_file); })) setup_.preferences_file.clear();
    open(std::move(scene));
}

/// The pointer is at the top-left corner of the pixel that it points at.
Pixel Window::in_picture(ImVec2 point) const {
    const Pixel pixel = to_pixels(point);
    const Pixel corner = to_pixels(interface_.tank_area().low);
    return {pixel.x - std::round(corner.x) + 0.5, pixel.y - std::round(corner.y) + 0.5};
}

PixelSize Window::picture_size() const {
    const Pixel low = to_pixels(interface_.tank_area().low);
    const Pixel high = to_pixels(interface_.tank_area().high);
    const auto side = [](double from, double to) {
        return static_cast<int>(std::max(std::round(to) - std::round(from), 1.0));
    };
    return {side(low.x, high.x), side(low.y, high.y)};
}

PixelBox Window::picture_box() const {
    const Pixel corner = to_pixels(interface_.tank_area().low);
    const auto left = static_cast<int>(std::lround(corner.x));
    const auto top = static_cast<int>(std::lround(corner.y));
    const PixelSize size = picture_size();
    return {left, top, left + size.width, top + size.height};
}

const Quality& Window::quality() const {
    if (preferences_.quality == Detail::automatic) return governor_.quality(session_->scene().view.mode);
    return preferences_.quality == Detail::best ? Quality::best() : Quality::levels().front();
}

double Window::frame_period() const {
    if (recording_) return recording_->frame_seconds();
    // Only a limit, for drivers that ignore the swap interval. It is a little short so as not to fight those that
    // don't.
    int count = 0;
    int fastest = 60;
    GLFWmonitor** monitors = glfwGetMonitors(&count);
    for (GLFWmonitor* monitor : std::span(monitors, count)) {
        if (const GLFWvidmode* mode = glfwGetVideoMode(monitor)) fastest = std::max(fastest, mode->refreshRate);
    }
    return 0.97 / fastest;
}

bool Window::idle() const {
    if (recording_ || screenshot_wanted_ || !commands_.empty() || glfwWindowShouldClose(handle()) != 0) return false;
    if (std::ranges::any_of(interface_.parts(), &Part::busy)) return false;
    if (swap_chain_.hidden()) return !input_.resized();
    return session_->paused() && !meters_.behind(*session_) && !input_.stirred() && quiet_seconds_ > seconds_until_idle;
}

void Window::run(const std::function<bool()>& stop) {
    const Stopwatch clock;
    double last = 0;
    double next = 0;
    while (!closed() && !stop()) {
        if (idle()) {
            const Stopwatch nap;
            glfwWaitEventsTimeout(0.2);  // it wakes now and then to notice `stop`
            const auto shown = std::pair(session_->edits(), toasts().all().size());
            toasts().let_pass(nap.seconds());
            update_parts(nap.seconds());
            if (shown != std::pair(session_->edits(), toasts().all().size())) quiet_seconds_ = 0;
            next = last = clock.seconds();
            continue;
        }
        while (clock.seconds() < next) glfwWaitEventsTimeout(std::max(next - clock.seconds(), 1e-4));
        glfwPollEvents();
        const double now = clock.seconds();
        // A recording makes up for a slow frame, so that it keeps pace with the clock.
        next = std::max(next + frame_period(), now - (recording_ ? longest_frame : 0));
        frame(now - std::exchange(last, now));
    }
    finish_recording();
}

void Window::frame(double elapsed) {
    swap_chain_.acquire();
    Stopwatch watch;
    // A dialog takes some frames to show how a job has ended.
    const bool busy = std::ranges::any_of(interface_.parts(), &Part::busy);
    quiet_seconds_ = input_.stirred() || busy ? 0 : quiet_seconds_ + elapsed;
    interface_.toasts().let_pass(std::min(elapsed, longest_frame));
    handle_input();
    if (after_typing_ && !interface_.typing()) commands_.emplace_back(*std::exchange(after_typing_, {}));
    apply_commands();
    const bool pointed_at = glfwGetWindowAttrib(handle(), GLFW_HOVERED) != 0;
    interface_.hold_layout(editor().dragging(), pointed_at ? std::optional(input_.pointer()) : std::nullopt);
    gui_.begin_window();

    double other_seconds = watch.lap();
    play(elapsed);
    update_parts(elapsed);
    costs_.play = watch.lap();
    const PixelBox tank = picture_box();  // before a widget can move it
    draw_tank(tank);
    costs_.draw = watch.lap();
    lay_out_panels();  // while the device draws
    other_seconds += watch.lap();
    show_tank(tank);
    costs_.draw += watch.lap();
    draw_panels(tank);
    capture();
    keep_frame(elapsed);
    if (device_.software) glFinish();  // or it would draw the panels in the swap, where work and waiting look alike
    costs_.other = other_seconds + watch.lap();
    swap_chain_.present();

    if (preferences_.quality != Detail::automatic || session_->paused()) return;
    // A video is better made slowly than at the lowest level, which is blurred.
    if (recording_ && &quality() <= &Quality::levels()[1]) return;
    const ViewMode mode = session_->scene().view.mode;
    governor_.record(mode, costs_.draw, drawing_budget(device_, mode, costs_));
}

/// In software the copy costs time, so it is seldom made unless a slow job may be next.
void Window::keep_frame(double elapsed) {
    constexpr double oldest = 0.5;
    const bool large = is_large(session_->scene().tank);
    if (!large) standby_.rest();
    kept_frame_age_ += elapsed;
    if (device_.software && !large && commands_.empty() && kept_frame_age_ < oldest) return;
    attempt([&] { standby_.keep_frame(); });
    kept_frame_age_ = 0;
}

void Window::update_parts(double seconds) {
    for (Part* part : interface_.parts()) attempt([&] { part->update(seconds); });
}

// While recording, each frame of the video is exactly one period after the last, however long that takes to compute.
// Otherwise the simulation follows the clock, and drops what it has no time for.
void Window::play(double elapsed) {
    follow_scale();
    attempt([&] { restart_if_clock_is_coarse(); });
    const double before = session_->time();
    if (!recording_) {
        session_->drop_backlog();
        session_->let_pass(std::min(elapsed, longest_frame));
    } else if (caught_up_) {
        session_->let_pass(recording_->frame_seconds());
    }
    const bool played = attempt([&] {
        // A simulation that is behind will not get to its target, so pokes do not wait for it.
        const double until = caught_up_ ? session_->target() : before;
        for (const Poke& poke : poke_tool_.take(finger_, session_->scene().tank, before, until)) {
            session_->poke(poke);
            if (session_->paused()) meters_.invalidate();
        }
        caught_up_ = session_->play(playing_budget(costs_));
        const double pace = session_->scene().view.time_scale * (session_->loop() ? session_->loop()->speed : 1);
        const double advanced = note_jump() ? elapsed : (session_->time() - before) / pace;
        measured_ = meters_.update(*session_, elapsed, advanced);
        if (measured_) warn_if_faint();
    });
    if (!played) session_->set_paused(true);
}

void Window::draw_tank(PixelBox box) {
    if (!device_.software) clear_window();  // in software, end_cached() brings the panels' background

    const PixelSize size = picture_size();
    const glm::ivec2 corner(box.left, framebuffer_size(window_).height - box.bottom);
    canvas_.offer_window(recording_ || screenshot_wanted_ ? std::nullopt : std::optional(corner));
    const Quality& now = quality();
    const bool drawn = attempt([&] {
        try {
            presenter_.draw(canvas_, size, session_->simulation(), session_->time(), meters_.gain(), now);
        } catch (const DrapeError& error) {
            toasts().add(Toasts::Kind::error, capitalized(error.what()));  // the frame is whole without the picture
        }
    });
    if (!drawn) session_->set_paused(true);
    glFlush();
    Readouts& readouts = meters_.readouts;
    const bool adapted = preferences_.quality == Detail::automatic && now != Quality::best();
    readouts.quality = fmt::format(fmt::runtime(adapted ? "Graphics: {}, for speed" : "Graphics: {}"), now.name);
    readouts.recorded = recording_ ? std::optional(recording_->seconds()) : std::nullopt;
    if (drawn) attempt([&] { read_cursor(); });
}

/// The value changes only with the other read-outs, or when the pointer moves, so that it can be read.
void Window::read_cursor() {
    std::optional<Readouts::Cursor>& cursor = meters_.readouts.cursor;
    if (!measured_ && quiet_seconds_ > 0) return;
    cursor.reset();
    if (glfwGetWindowAttrib(handle(), GLFW_HOVERED) == 0 || !interface_.on_tank(input_.pointer())) return;
    if (const auto point = Renderer::pick(canvas_, in_picture(input_.pointer()))) {
        cursor = {*point, session_->value_at(*point)};
    }
}

void Window::lay_out_panels() {
    const Model model{session_.get(),
                      &preferences_,
                      &meters_.readouts,
                      &device_,
                      finger_,
                      meters_.gain().range(session_->scene().view),
                      setup_.capture_folder.string(),
                      interface_.presenting(),
                      hint(),
                      interface_.theory_hidden()};
    interface_.draw(model, commands_);
    for (const std::string& warning : gui_.take_warnings())
        interface_.toasts().add(Toasts::Kind::advice, capitalized(warning));
    if (auto request = interface_.properties().take_file_request()) {
        commands_.emplace_back([this, wanted = std::move(*request)] { choose_file(wanted); });
    }
    if (auto row = interface_.properties().take_pin()) commands_.emplace_back([this, key = *row] { toggle_pin(key); });
}

void Window::show_tank(PixelBox box) {
    if (!canvas_.in_window()) {
        canvas_.blit_to(0, box.left, framebuffer_size(window_).height - box.bottom, box.right - box.left,
                        box.bottom - box.top);
    }
    glFinish();  // the governor needs to know how long it took
}

void Window::draw_panels(PixelBox tank) {
    glBindFramebuffer(GL_FRAMEBUFFER, 0);
    if (device_.software) {
        gui_.end_cached(tank);
    } else {
        gui_.end();
    }
}

Image Window::picture_of_tank(const View& view, PixelSize size) {
    constexpr double units_across = 760;
    return photograph(view, size, size.width / units_across, true);
}

/// At the best quality. `scale` is that of all that is drawn over the tank, and without one that is left out.
Image Window::photograph(const View& view, PixelSize size, std::optional<double> scale, bool overlays) {
    ShownSimulation& simulation = session_->simulation();
    Scene scene = simulation.posed();
    scene.view = view;
    if (interface_.theory_hidden()) scene = without_theory(std::move(scene));
    presenter_.draw(capture_canvas_, size, simulation, scene, session_->time(), meters_.gain(), Quality::best());
    if (!scale) return capture_canvas_.read();
    PictureGui lettering(*scale);
    if (overlays)
        draw_overlays(lettering, capture_canvas_, simulation, scene, session_->time(), meters_.gain().range(view));
    capture_canvas_.bind();
    lettering.draw(size, [&](const Gui& gui) {
        for (Part* part : interface_.parts()) part->draw_in_picture(gui, scene);
    });
    return capture_canvas_.read();
}

void Window::capture() {
    const PixelSize window = framebuffer_size(window_);
    const bool visible = window.width > 0 && window.height > 0;
    const auto tank_alone = [&](PixelSize size) {
        if (size == canvas_.size()) return canvas_.read();
        presenter_.draw(capture_canvas_, size, session_->simulation(), session_->time(), meters_.gain(), quality());
        return capture_canvas_.read();
    };
    if (std::exchange(screenshot_wanted_, false) && visible) {
        attempt([&] {
            std::optional<double> scale;
            if (interface_.panels_shown()) scale = gui_.scale() * to_pixels({1, 1}).x;
            const Image image = preferences_.capture_panels
                                    ? grabber_.grab(window, window)
                                    : photograph(session_->scene().view, window, scale, preferences_.overlays);
            announce(save_screenshot(setup_.capture_folder, image, session_->document()));
        });
    }
    if (!recording_ || !caught_up_) return;
    const bool added = attempt([&] {
        const PixelSize size = recording_->size();
        recording_->add_sound(session_->simulation(), session_->time());
        recording_->add(recording_->with_panels() && visible ? grabber_.grab(window, size) : tank_alone(size));
    });
    pass_on_encoder_note();
    if (!added) recording_.reset();
}

}  // namespace wavetank
