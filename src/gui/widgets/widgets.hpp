#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "gui/widgets/actions.hpp"
#include "gui/widgets/gui.hpp"

// Plain controls in the product's look. Each takes a name, which is its identity and what tests click on.
namespace wavetank {

/// Begins an undecorated window, with no background of its own, that fills `area`. Call ImGui::End() afterwards.
void begin_pane(const char* name, Area area, ImVec2 padding);

/// The same for a rounded one that lies over the tank.
void begin_card(const char* name, Area area, float scale);

/// Shows help for the last item, once the pointer has rested on it.
void tooltip(const Gui& gui, std::string_view text, std::string_view aside = {});

/// Text that wraps at the window's edge, or at `width`.
void paragraph(ImFont* font, ImU32 color, std::string_view text, float width = 0);

/// A small heading that starts a group of rows.
void heading(const Gui& gui, std::string_view text);

struct ButtonLook {
    ImU32 text = 0;  ///< 0 for the ordinary colour
    ImU32 fill = 0;  ///< 0 for none until it is pointed at
    Font font = Font::text;
    float align = 0.5;
};

bool button(Gui& gui, std::string_view name, std::string_view text, ImVec2 size, ButtonLook look = {});

struct Segment {
    std::string_view key;
    std::string_view label;
    std::string_view hint;  ///< for a tooltip, if it has one
};

/// Buttons side by side, of which one is chosen. They are named "<name>.<key>". Returns a new choice.
std::optional<std::size_t> segments(Gui& gui, std::string_view name, std::span<const Segment> choices,
                                    std::size_t chosen, ImVec2 size);

/// Returns whether it was flipped.
bool toggle(Gui& gui, std::string_view name, bool on);

/// A bare track with a knob at `position`, from 0 to 1. Returns where it is being dragged to.
std::optional<double> track(Gui& gui, std::string_view name, double position, float width);

/// A button that shows a choice and opens a popup of the same name. If it returns true, fill the popup and call
/// ImGui::EndPopup().
bool begin_dropdown(Gui& gui, std::string_view name, std::string_view text, ImVec2 size, ButtonLook look);

/// A square button with the action's icon, its name and its shortcut as a tooltip. It is named after the action.
bool action_button(Gui& gui, Action action, ButtonLook look = {});

/// A line of a popup, with a shortcut or a remark on its right. Choosing it closes the popup.
bool menu_row(Gui& gui, std::string_view name, std::string_view text, std::string_view aside, float width);
bool menu_row(Gui& gui, Action action, float width);

/// A line of text to type in, of any length. Returns whether Enter was pressed in it.
bool text_field(Gui& gui, std::string_view name, std::string& text, float width, const char* hint = "");

/// A dialog in the middle of the window, which keeps the pointer and the shortcuts from everything else. Call it in
/// every frame: it shows while `open`, and Esc clears that. A height of 0 fits the content. If it returns true, fill
/// it and call ImGui::EndPopup().
bool begin_dialog(Gui& gui, const char* name, bool& open, ImVec2 size);

}  // namespace wavetank
