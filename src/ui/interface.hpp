#pragma once

#include <vector>

#include "ui/panel.hpp"
#include "ui/toasts.hpp"

namespace wavetank {

/// Everything in the window but the picture of the tank.
class Interface {
public:
    explicit Interface(Gui& gui) : gui_(&gui), panel_(gui) {}

    /// Where the tank is shown. It includes the middle of the window.
    [[nodiscard]] Area tank_area() const;
    /// Whether the pointer at this place is the tank's.
    [[nodiscard]] bool on_tank(ImVec2 point) const;
    /// Whether keys are text, and no shortcuts.
    [[nodiscard]] bool typing() const;

    void draw(const Model& model, Commands& commands);

    void toggle_panels();
    void toggle_help() { help_ = !help_; }
    void hide_hint() { hint_ = false; }
    /// Closes the topmost thing that can be closed.
    void escape();

    [[nodiscard]] Toasts& toasts() { return toasts_; }

private:
    [[nodiscard]] bool bars_shown() const;
    void draw_hint(std::string_view text) const;
    void draw_help();

    Gui* gui_;
    Panel panel_;
    Toasts toasts_;
    std::vector<Area> covered_;
    bool panels_ = true;
    bool help_ = false;
    bool hint_ = true;
    bool popup_open_ = false;
};

}  // namespace wavetank
