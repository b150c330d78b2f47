#pragma once

#include <array>
#include <optional>
#include <string>
#include <utility>

#include "scene/param.hpp"
#include "ui/gui.hpp"

namespace wavetank {

/// Rows that edit settings, built from their descriptors: the label on the left and the control on the right.
class Properties {
public:
    explicit Properties(Gui& gui) : gui_(&gui) {}

    /// Returns the value that the user asks for, unchecked. A button beside the label goes back to `original`.
    std::optional<Value> row(const std::string& name, const ParamInfo& info, const Value& value, const Value& original);

    /// Whether a number is being typed, so that keys are not shortcuts.
    [[nodiscard]] bool typing() const { return !typing_.empty(); }
    /// Call once a frame, after the rows. Typing ends if its row was not among them.
    void end_frame() {
        if (!std::exchange(typing_shown_, false)) typing_.clear();
    }

private:
    bool label(const std::string& name, const ParamInfo& info, bool changed);
    std::optional<Value> number(const std::string& name, const ParamInfo& info, double value, double original);
    std::optional<Value> number_box(const std::string& name, const ParamInfo& info, double value);
    std::optional<Value> choice(const std::string& name, const ParamInfo& info, const Value& value);
    std::optional<Value> color(const std::string& name, const ParamInfo& info, const Value& value);

    Gui* gui_;
    std::string typing_;  ///< the row whose number is being typed
    bool typing_shown_ = false;
    int typing_frames_ = 0;
    std::array<char, 48> typed_{};
};

}  // namespace wavetank
