#pragma once

#include <optional>
#include <string>
#include <vector>

#include "gui/panels/part.hpp"

namespace wavetank {

struct Question {
    struct Answer {
        std::string name;  ///< its button is named "<question>.<name>"
        std::string label;
        DeferredCall call;  ///< may be empty
    };

    std::string name;
    std::string text;
    std::string detail;
    std::vector<Answer> answers;  ///< the likeliest first
};

/// Shows the question, if there is one, as a dialog, and clears it once it is answered. Enter gives the first answer,
/// and Esc none. Call it in every frame.
void ask_in_dialog(Sheet& sheet, std::optional<Question>& question);

/// Shows it in a card at the bottom of `area`, where it blocks no other input. Returns the area above it.
Area ask_in_card(Sheet& sheet, const Question& question, Area area);

}  // namespace wavetank
