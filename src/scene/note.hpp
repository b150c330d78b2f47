#pragma once

#include <string>

#include "base/vec2.hpp"
#include "scene/color.hpp"

namespace wavetank {

enum class NoteShape { label, arrow, line, ruler, protractor, paths };

/// Something drawn over the tank, which the waves do not feel.
struct Note {
    std::string name;
    NoteShape shape = NoteShape::label;
    std::string text;
    Vec2 position;
    Vec2 center;
    Vec2 from;
    Vec2 to;
    double height = 0;  ///< of a line of text, in metres; 0 for the size of the window's text
    Color color{1, 1, 1};

    bool operator==(const Note&) const = default;
};

}  // namespace wavetank
