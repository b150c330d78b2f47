#include "gui/widgets/actions.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>

#include "gui/widgets/theme.hpp"

namespace wavetank {

std::span<const ActionInfo> all_actions() {
    static constexpr auto table = std::to_array<ActionInfo>({
        {Action::pause, "Pause or play", icon::pause, "Space", GLFW_KEY_SPACE},
        {Action::step, "One step on", icon::step, ". (full stop)", GLFW_KEY_PERIOD, false, true},
        {Action::step_back, "One step back", icon::step_back, ", (comma)", GLFW_KEY_COMMA, false, true},
        {Action::loop, "Loop in slow motion", icon::loop, "Z", GLFW_KEY_Z},
        {Action::latest, "Go to the latest moment", icon::skip, "End", GLFW_KEY_END},
        {Action::reset, "Start again", icon::undo, "R", GLFW_KEY_R},
        {Action::fire, "Fire a burst", "", "X", GLFW_KEY_X},
        {Action::mesh, "Mesh", "", "1", GLFW_KEY_1},
        {Action::cubes, "Cubes", "", "2", GLFW_KEY_2},
        {Action::flat, "Flat", "", "3", GLFW_KEY_3},
        {Action::water, "Water", "", "4", GLFW_KEY_4},
        {Action::next_look, "Next look", "", "5", GLFW_KEY_5},
        {Action::home, "Reset the camera", icon::home, "Home", GLFW_KEY_HOME},
        {Action::screenshot, "Screenshot", icon::camera, "F12", GLFW_KEY_F12},
        {Action::record, "Record a video, or stop", icon::video, "F9", GLFW_KEY_F9},
        {Action::record_frames, "Record numbered PNGs", icon::camera, "Ctrl+F9", GLFW_KEY_F9, true},
        {Action::panels, "Hide or show the panels", icon::sliders, "Tab", GLFW_KEY_TAB},
        {Action::full_screen, "Full screen", icon::expand, "F11", GLFW_KEY_F11},
        {Action::help, "Shortcuts", icon::help, "F1", GLFW_KEY_F1},
        {Action::quit, "Quit", "", "Ctrl+Q", GLFW_KEY_Q, true},
        {Action::new_scene, "New", icon::file, "Ctrl+N", GLFW_KEY_N, true},
        {Action::open, "Open…", icon::folder, "Ctrl+O", GLFW_KEY_O, true},
        {Action::save, "Save", icon::save, "Ctrl+S", GLFW_KEY_S, true},
        {Action::save_as, "Save as…", "", "Ctrl+Shift+S", GLFW_KEY_S, true, false, true},
        {Action::gallery, "Gallery", icon::grid, "G", GLFW_KEY_G},
        {Action::song, "Add a song…", icon::sound, "Ctrl+M", GLFW_KEY_M, true},
        {Action::microphone, "Microphone", "", "Ctrl+Shift+M", GLFW_KEY_M, true, false, true},
        {Action::present, "Present", icon::display, "F5", GLFW_KEY_F5},
        {Action::next_scene, "Next scene", "", "Page Down", GLFW_KEY_PAGE_DOWN},
        {Action::previous_scene, "Previous scene", "", "Page Up", GLFW_KEY_PAGE_UP},
        {Action::theory, "Hide or show theory", "", "F6", GLFW_KEY_F6},
        {Action::undo, "Undo", icon::back, "Ctrl+Z", GLFW_KEY_Z, true, true},
        {Action::redo, "Redo", icon::forward, "Ctrl+Shift+Z", GLFW_KEY_Z, true, true, true},
        {Action::cut, "Cut", "", "Ctrl+X", GLFW_KEY_X, true},
        {Action::copy, "Copy", "", "Ctrl+C", GLFW_KEY_C, true},
        {Action::paste, "Paste", "", "Ctrl+V", GLFW_KEY_V, true},
        {Action::duplicate, "Duplicate", icon::duplicate, "Ctrl+D", GLFW_KEY_D, true},
        {Action::remove, "Delete", icon::trash, "Delete", GLFW_KEY_DELETE},
        {Action::select_all, "Select all", "", "Ctrl+A", GLFW_KEY_A, true},
        {Action::bring_forward, "Bring forward", icon::raise, "Ctrl+↑", GLFW_KEY_UP, true, true},
        {Action::send_backward, "Send backward", icon::lower, "Ctrl+↓", GLFW_KEY_DOWN, true, true},
        {Action::next_display, "Show the next quantity", "", "D", GLFW_KEY_D},
        {Action::steady, "Skip to steady state", icon::skip, "K", GLFW_KEY_K},
        {Action::plots, "Hide or show the plots", icon::chart, "F2", GLFW_KEY_F2},
        {Action::export_field, "Export the wave's numbers…", icon::download, "Ctrl+Shift+E", GLFW_KEY_E, true, false,
         true},
        {Action::export_video, "Export a picture or video…", icon::download, "Ctrl+E", GLFW_KEY_E, true},
        {Action::take, "Perform a take, or end it", icon::dot, "F8", GLFW_KEY_F8},
    });
    return table;
}

const ActionInfo& info_of(Action action) {
    return *std::ranges::find(all_actions(), action, &ActionInfo::action);
}

ActionGroup group_of(Action action) {
    using enum Action;
    const auto among = [&](std::initializer_list<Action> some) { return std::ranges::count(some, action) > 0; };
    if (among({pause, step, step_back, reset, loop, latest, fire})) return ActionGroup::play;
    if (among({mesh, cubes, flat, water, next_look, home})) return ActionGroup::look;
    if (among({next_display, steady, plots, present, theory})) return ActionGroup::teach;
    if (among({screenshot, record, record_frames, export_video, take, export_field})) return ActionGroup::capture;
    if (among({panels, full_screen, help, quit})) return ActionGroup::window;
    if (among({new_scene, open, save, save_as, gallery, song, microphone, next_scene, previous_scene}))
        return ActionGroup::files;
    return ActionGroup::edit;
}

std::string button_name(Action action) {
    return "action" + std::to_string(static_cast<int>(action));
}

std::optional<Action> action_for_key(int key, bool control, bool shift, bool repeat) {
    if (key == GLFW_KEY_BACKSPACE) key = GLFW_KEY_DELETE;
    if (key == GLFW_KEY_Y && control) return Action::redo;
    // Some keyboards need Shift for digits, so it counts only together with Ctrl.
    for (const ActionInfo& info : all_actions()) {
        const bool held = info.control == control && info.shift == (shift && control);
        if (info.key == key && held && (info.repeats || !repeat)) return info.action;
    }
    return std::nullopt;
}

}  // namespace wavetank
