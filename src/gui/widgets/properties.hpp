#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gui/widgets/file_request.hpp"
#include "gui/widgets/gui.hpp"
#include "scene/schema/param.hpp"

namespace wavetank {

/// Rows that edit settings, built from their descriptors: the label on the left and the control on the right.
class Properties {
public:
    explicit Properties(Gui& gui) : gui_(&gui) {}

    /// Returns the value that the user asks for, unchecked. A button beside the label goes back to `original`.
    std::optional<Value> row(const std::string& name, const ParamInfo& info, const Value& value, const Value& original);

    /// The left half of a row, for a control of the caller's own. Returns whether to go back to the first value.
    bool label(const std::string& name, const ParamInfo& info, bool changed);

    void start_typing(const std::string& name, const ParamInfo& info, const Value& value);
    /// Whether a value is being typed, so that keys are not shortcuts.
    [[nodiscard]] bool typing() const { return !typing_.empty() || box_pressed_; }
    /// Tells that the left button went down, before the frame. If that was on a box, the keys that follow are for it.
    void note_press(ImVec2 position);
    /// Has the row take what has been typed so far, as Enter would.
    void finish_typing() { finishing_ = !typing_.empty(); }
    /// Call once a frame, after the rows. Typing ends if its row was not among them.
    void end_frame();

    /// Has sliders take their ranges anew, for another scene.
    void forget_ranges() { ranges_.clear(); }

    /// The file that a row's button has asked for. The row returns it once it has been chosen.
    std::optional<FileRequest> take_file_request() { return std::exchange(file_request_, {}); }
    /// The row whose label was clicked with the right button.
    std::optional<std::string> take_pin() { return std::exchange(pin_, {}); }

private:
    struct SliderRange {
        Range asked;  ///< by the descriptor
        Range shown;
    };

    /// What is typed between the click on a box and its field's taking the focus, some frames later.
    struct EarlyKeys {
        std::vector<ImWchar> letters;
        bool entered = false;
    };

    void keep_early_keys();
    void pass_on_early_keys();
    Range range_of(const std::string& name, const ParamInfo& info, double value, double original);
    std::optional<Value> control(const std::string& name, const ParamInfo& info, const Value& value,
                                 const Value& original);
    std::optional<Value> box(const std::string& name, const ParamInfo& info, const Value& value, float width);
    std::optional<Value> number(const std::string& name, const ParamInfo& info, double value, double original);
    std::optional<Value> pair(const std::string& name, const ParamInfo& info, const Value& value);
    std::optional<Value> file(const std::string& name, const ParamInfo& info, const Value& value);
    std::optional<Value> choice(const std::string& name, const ParamInfo& info, const Value& value);
    std::optional<Value> color(const std::string& name, const ParamInfo& info, const Value& value);
    std::optional<Value> ramp(const std::string& name, const ParamInfo& info, const Value& value);

    Gui* gui_;
    std::string typing_;  ///< the row whose value is being typed
    bool typing_shown_ = false;
    bool finishing_ = false;
    bool focused_ = false;
    bool box_pressed_ = false;
    std::vector<Area> boxes_;  ///< of the latest frame
    std::vector<Area> coming_boxes_;
    EarlyKeys early_;
    int typing_frames_ = 0;
    std::string typed_;
    std::string untouched_;  ///< the text as it was when typing began
    std::optional<FileRequest> file_request_;
    std::optional<std::pair<std::string, std::string>> chosen_file_;  ///< the row, and the file
    std::optional<std::string> pin_;
    std::map<std::string, SliderRange> ranges_;
};

}  // namespace wavetank
