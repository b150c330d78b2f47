#include "ui/actions.hpp"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <array>

#include "ui/theme.hpp"

namespace wavetank {

std::span<const ActionInfo> all_actions() {
    static constexpr std::array<ActionInfo, 14> table{{
        {Action::pause, "Pause or play", icon::pause, "Space", GLFW_KEY_SPACE},
        {Action::step, "One step", icon::step, ".", GLFW_KEY_PERIOD, false, true},
        {Action::reset, "Start again", icon::undo, "R", GLFW_KEY_R},
        {Action::mesh, "Mesh", "", "1", GLFW_KEY_1},
        {Action::cubes, "Cubes", "", "2", GLFW_KEY_2},
        {Action::flat, "Flat", "", "3", GLFW_KEY_3},
        {Action::home, "Reset the camera", icon::home, "Home", GLFW_KEY_HOME},
        {Action::screenshot, "Screenshot", icon::camera, "F12", GLFW_KEY_F12},
        {Action::record, "Start or stop recording", icon::video, "F9", GLFW_KEY_F9},
        {Action::record_frames, "Record numbered PNGs", icon::camera, "Ctrl+F9", GLFW_KEY_F9, true},
        {Action::panels, "Hide or show the panels", icon::sliders, "Tab", GLFW_KEY_TAB},
        {Action::full_screen, "Full screen", icon::expand, "F11", GLFW_KEY_F11},
        {Action::help, "Shortcuts", icon::help, "F1", GLFW_KEY_F1},
        {Action::quit, "Quit", "", "Ctrl+Q", GLFW_KEY_Q, true},
    }};
    return table;
}

const ActionInfo& info_of(Action action) {
    return *std::ranges::find(all_actions(), action, &ActionInfo::action);
}

std::optional<Action> action_for_key(int key, bool control, bool repeat) {
    for (const ActionInfo& info : all_actions()) {
        if (info.key == key && info.control == control && (info.repeats || !repeat)) return info.action;
    }
    return std::nullopt;
}

}  // namespace wavetank
