#pragma once

#include <string>
#include <string_view>

#include "gui/widgets/gui.hpp"

namespace wavetank {

/// The text field of a dialog. It keeps the keyboard, and loses no key, however soon or fast it comes.
class TypedLine {
public:
    /// Whatever is typed next replaces it.
    void offer(std::string text);
    /// Drops this letter if it comes before the field has the focus: it is the key that opened the dialog.
    void ignore_shortcut(char letter) { shortcut_ = letter; }
    [[nodiscard]] const std::string& text() const { return text_; }

    /// Returns whether Enter was pressed, once everything typed before it is in the text.
    bool draw(Gui& gui, std::string_view name, float width, const char* hint);

private:
    void take_early_keys(const Gui& gui);

    std::string text_;
    int edition_ = 0;  ///< ImGui keeps its own copy of a field's text, so a new text needs a new field
    char shortcut_ = 0;
    bool selected_ = true;
    bool active_ = false;
    bool entered_ = false;
};

/// Whether either Enter key was tapped. The tap is consumed.
bool take_enter(Gui& gui);

}  // namespace wavetank
