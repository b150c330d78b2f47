#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include "gui/widgets/theme.hpp"
#include "gui/window/window.hpp"

namespace wavetank {

void Window::handle_input() {
    const bool late = standby_.take_waited();
    for (const InputEvent& event : input_.take()) {
        const bool down = event.kind == InputEvent::Kind::press;
        if (late && (down || event.kind == InputEvent::Kind::release) && event.code == GLFW_MOUSE_BUTTON_LEFT)
            gui_.note_late_button(event.position, down);
        if (down && event.code == GLFW_MOUSE_BUTTON_LEFT) interface_.properties().note_press(event.position);
        if (event.kind == InputEvent::Kind::key || event.kind == InputEvent::Kind::key_repeat) {
            handle_key(event);
        } else {
            handle_pointer(event);
        }
    }
    for (std::string& file : input_.take_dropped()) {
        commands_.emplace_back(
            [this, file = std::move(file)] { is_song_name(file) ? jukebox_.play(file) : documents_.open(file); });
    }
    if (glfwWindowShouldClose(handle()) != 0) {
        glfwSetWindowShouldClose(handle(), GLFW_FALSE);
        commands_.emplace_back(Action::quit);
    }
}

void Window::handle_key(const InputEvent& event) {
    const bool typing = interface_.typing();
    if (event.code == GLFW_KEY_ESCAPE && !typing && !documents_.asking() && interface_.escape()) return;
    const bool repeat = event.kind == InputEvent::Kind::key_repeat;
    // A held Enter would answer the question that it has just raised.
    const bool enter = event.code == GLFW_KEY_ENTER || event.code == GLFW_KEY_KP_ENTER;
    if (!enter || !repeat) gui_.note_key(event.code, event.control);
    const bool never_text = event.code >= GLFW_KEY_F1 && event.code <= GLFW_KEY_F25;
    const bool quits = event.control && event.code == GLFW_KEY_Q;
    const std::optional<Action> action = action_for_key(event.code, event.control, event.shift, repeat);
    const bool in_dialog = interface_.in_dialog() || documents_.asking();
    if (typing && !in_dialog && (action == Action::save || action == Action::save_as)) {
        interface_.finish_typing();
        after_typing_ = action;
    }
    if (!never_text && !quits && (typing || in_dialog)) return;
    if (action) {
        commands_.emplace_back(*action);
        apply_commands();  // the next key of this frame may be meant for what this one opens
    } else if (!event.control) {
        attempt([&] { drawing_.key(event.code, event.shift, interface_.tank_area()); }, Toasts::Kind::refusal);
        if (!editor().dragging()) session_->end_gesture();
    }
}

void Window::handle_pointer(const InputEvent& event) {
    if (canvas_.size() == PixelSize{}) return;
    const bool on_tank = interface_.on_tank(event.position);
    const Pixel pixel = in_picture(event.position);
    const Scene& scene = session_->scene();
    const Camera camera(scene.view, scene.tank.true_size(), canvas_.size());
    if (const auto view = camera_control_.handle(event, pixel, on_tank, camera)) session_->aim(*view);
    if (editor().tool() == Tool::poke || poke_tool_.pressed()) return handle_poke(event, on_tank);
    attempt([&] { handle_tool(event, on_tank); }, Toasts::Kind::refusal);
}

void Window::handle_poke(const InputEvent& event, bool on_tank) {
    const bool left = event.code == GLFW_MOUSE_BUTTON_LEFT;
    const auto pick = [&] { return on_tank ? Renderer::pick(canvas_, in_picture(event.position)) : std::nullopt; };
    if (event.kind == InputEvent::Kind::press && left && on_tank) {
        poke_tool_.press(pick());
        used_tools_.insert(Tool::poke);
    } else if (event.kind == InputEvent::Kind::move && poke_tool_.pressed()) {
        poke_tool_.drag(pick());
    } else if (event.kind == InputEvent::Kind::release && left) {
        poke_tool_.release();
    }
}

void Window::handle_tool(const InputEvent& event, bool on_tank) {
    Editor& tools = editor();
    const std::optional<Pointer> pointer =
        drawing_.pointer_at(interface_.tank_area(), event.position, event.shift, event.control);
    const bool left = event.code == GLFW_MOUSE_BUTTON_LEFT;
    if (event.kind == InputEvent::Kind::release && left && tools.dragging()) {
        used_tools_.insert(tools.tool());
        tools.release(pointer ? *pointer : *tools.pointer());
        session_->end_gesture();
    } else if (!pointer || (!on_tank && !tools.dragging())) {
        if (!tools.dragging()) tools.leave();
    } else if (event.kind == InputEvent::Kind::press && left) {
        // This click only ends the typing, whose row must stay to take the value.
        if (!interface_.typing()) tools.press(*pointer);
    } else if (event.kind == InputEvent::Kind::move) {
        tools.move(*pointer);
    }
}

/// How to use the tool, until it has been used.
std::string Window::hint() {
    const Tool tool = editor().tool();
    if (used_tools_.contains(tool)) return {};
    return tool == Tool::poke ? fmt::format("{}  {}", icon::pointer, info_of(tool).help)
                              : std::string(info_of(tool).help);
}

}  // namespace wavetank
