#pragma once

#include <string_view>

#include "color/colormap.hpp"
#include "gui/widgets/gui.hpp"
#include "scene/scene.hpp"

// Drawing that is not a widget. Text is drawn as it is, so a user's "%" or "##" means nothing to ImGui.
namespace wavetank {

inline ImVec2 operator+(ImVec2 a, ImVec2 b) {
    return {a.x + b.x, a.y + b.y};
}

inline ImVec2 operator-(ImVec2 a, ImVec2 b) {
    return {a.x - b.x, a.y - b.y};
}

inline ImVec2 operator*(ImVec2 a, float s) {
    return {a.x * s, a.y * s};
}

/// Whether they have more in common than an edge.
inline bool overlap(Area a, Area b) {
    return a.low.x < b.high.x && b.low.x < a.high.x && a.low.y < b.high.y && b.low.y < a.high.y;
}

ImU32 to_imgui(const Color& color);

ImVec2 text_size(const ImFont* font, std::string_view text);

/// `anchor` says which point of the text lies at `at`: (0, 0) is its top-left corner and (1, 1) its bottom-right.
/// Returns its width.
float paint_text(ImDrawList& list, const ImFont* font, ImVec2 at, ImVec2 anchor, ImU32 color, std::string_view text);

/// Text that reads from the bottom up.
void paint_text_upwards(ImDrawList& list, const ImFont* font, ImVec2 center, ImU32 color, std::string_view text);

/// As paint_text() from the middle of its left end, with every digit equally wide, so a running number stands still.
float paint_figures(ImDrawList& list, const ImFont* font, ImVec2 at, ImU32 color, std::string_view text);

/// The text, cut short with an ellipsis if it is wider than `width`.
std::string fitted(const ImFont* font, std::string_view text, float width);

/// The whole scale, with its lowest value on the left, or at the bottom of an upright area.
void paint_colormap(ImDrawList& list, Area area, const Palette& palette, ColorScale scale = ColorScale::diverging);

}  // namespace wavetank
