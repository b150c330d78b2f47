#pragma once

#include <vector>

#include "gui/panels/panel.hpp"
#include "gui/panels/toasts.hpp"
#include "gui/widgets/overlays/fringes.hpp"

namespace wavetank {

/// Everything in the window but the picture of the tank.
class Interface {
public:
    explicit Interface(Gui& gui) : gui_(&gui), properties_(gui) {}

    void add(Part& part) { parts_.push_back(&part); }
    [[nodiscard]] std::span<Part* const> parts() const { return parts_; }

    /// Where the tank is shown. It includes the middle of the window.
    [[nodiscard]] Area tank_area() const;
    /// Whether this point is on the tank, with no panel over it.
    [[nodiscard]] bool on_tank(ImVec2 point) const;
    /// Whether text is being typed, so that keys are not shortcuts.
    [[nodiscard]] bool typing() const;
    void finish_typing() { properties_.finish_typing(); }

    /// Whether a dialog has the keyboard.
    [[nodiscard]] bool in_dialog() const { return dialog_open_; }

    void draw(const Model& model, Commands& commands);

    /// Keeps the tank where it is under a drag. A strip that opens while the pointer is on the tank lies over it, until
    /// the pointer leaves.
    void hold_layout(bool dragging, std::optional<ImVec2> pointer);
    /// Lets the tank make room for the strip at once, as for another scene.
    void release_layout() { strip_hold_ = {}; }
    [[nodiscard]] bool panels_shown() const { return panels_; }
    void toggle_panels();
    /// Large text, and nothing round the tank but its captions, its plots and the presenter's controls.
    void set_presenting(bool presenting);
    [[nodiscard]] bool presenting() const { return presenting_; }
    void toggle_theory();
    [[nodiscard]] bool theory_hidden() const { return theory_hidden_; }
    /// A presenter who has hidden the theory once finds it hidden in each new scene.
    void note_new_scene() { theory_hidden_ = withholds_theory_ = withholds_theory_ && presenting_; }
    void show_tab(Panel::Tab tab) { panel_.show(tab); }
    void toggle_help() { help_ = !help_; }
    /// Closes the topmost thing that can be closed, and returns whether there was one.
    bool escape();

    [[nodiscard]] Properties& properties() { return properties_; }
    [[nodiscard]] Toasts& toasts() { return toasts_; }

private:
    struct StripHold {
        std::optional<float> room;  ///< what the tank goes on leaving for the strip
        bool covers = false;        ///< the strip is shown over the tank meanwhile
        bool was_closed = false;    ///< in the last frame
    };

    [[nodiscard]] bool bars_shown() const;
    [[nodiscard]] float room(Slot slot) const;
    [[nodiscard]] Area middle_area() const;
    [[nodiscard]] Area strip_area(float height) const;
    void fit_zoom();
    void draw_pane(const char* name, Slot slot, Sheet sheet) const;
    void draw_bottom_bar(Sheet sheet);
    void draw_presenter_buttons(const Sheet& sheet, bool theory);
    void draw_hint(std::string_view text) const;
    void draw_tool_hint(const std::string& text);
    void draw_help();

    Gui* gui_;
    std::vector<Part*> parts_;
    Properties properties_;
    Panel panel_;
    Toasts toasts_;
    Fringes fringes_;
    std::vector<Area> covered_;
    StripHold strip_hold_;
    std::string hint_;
    double hint_since_ = 0;  ///< on ImGui's clock
    float zoom_ = 1;
    bool panels_ = true;
    bool help_ = false;
    bool popup_open_ = false;
    bool dialog_open_ = false;
    bool presenting_ = false;
    bool captions_ = true;
    bool theory_hidden_ = false;
    bool withholds_theory_ = false;
};

}  // namespace wavetank
