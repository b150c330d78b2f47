#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace wavetank {

enum class Action {
    pause,
    step,
    reset,
    mesh,
    cubes,
    flat,
    water,
    next_look,
    home,
    screenshot,
    record,
    record_frames,
    panels,
    full_screen,
    help,
    quit,
    new_scene,
    open,
    save,
    save_as,
    gallery,
    present,
    next_scene,
    previous_scene,
    undo,
    redo,
    cut,
    copy,
    paste,
    duplicate,
    remove,
    select_all,
    bring_forward,
    send_backward,
    next_display,
    steady,
    fire,
    plots,
    export_field,
    export_video,
    take,
    song,
    microphone,
    step_back,
    loop,
    latest,
    theory,
};

/// The headings of the shortcut sheet.
enum class ActionGroup { play, look, teach, capture, window, files, edit };

/// The toolbar, the keys and the shortcut sheet are all made from these.
struct ActionInfo {
    Action action;
    std::string_view label;
    std::string_view icon;
    std::string_view shortcut;  ///< as it is shown; empty for none
    int key = 0;                ///< GLFW's, which for a letter or a sign is the character
    bool control = false;
    bool repeats = false;  ///< while the key is held
    bool shift = false;
};

std::span<const ActionInfo> all_actions();
const ActionInfo& info_of(Action action);
ActionGroup group_of(Action action);
/// What its button is known by, whatever the label says.
std::string button_name(Action action);
std::optional<Action> action_for_key(int key, bool control, bool shift, bool repeat);

}  // namespace wavetank
