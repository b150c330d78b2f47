#include "gui/panels/shortcuts.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "gui/widgets/actions.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "session/tools.hpp"

namespace wavetank {
namespace {

/// A line of the sheet. One with no input is a heading, or a gap.
struct Shortcut {
    std::string_view input;
    std::string_view effect;
};

using ShortcutColumn = std::vector<Shortcut>;

void add_heading(ShortcutColumn& column, std::string_view title) {
    if (!column.empty()) column.emplace_back();
    column.push_back({.effect = title});
}

void add_group(ShortcutColumn& column, std::string_view title, ActionGroup group,
               std::initializer_list<Shortcut> others = {}) {
    add_heading(column, title);
    column.insert(column.end(), others);
    for (const ActionInfo& info : all_actions()) {
        if (group_of(info.action) == group && !info.shortcut.empty()) column.push_back({info.shortcut, info.label});
    }
}

std::array<ShortcutColumn, 4> shortcut_columns() {
    std::array<ShortcutColumn, 4> columns;
    add_group(columns[0], "Play", ActionGroup::play, {{"Click or drag", "Make waves"}});
    add_group(columns[0], "Look", ActionGroup::look,
              {{"Right drag", "Turn the camera"}, {"Middle drag", "Pan (or Shift+right drag)"}, {"Wheel", "Zoom"}});
    add_group(columns[1], "Measure and teach", ActionGroup::teach);
    add_group(columns[1], "Take away", ActionGroup::capture);
    add_group(columns[1], "Window", ActionGroup::window, {{"Esc", "Dismiss, or deselect"}});
    add_group(columns[2], "Scenes", ActionGroup::files);
    add_group(columns[2], "Edit", ActionGroup::edit, {{"Arrows", "Nudge"}});
    add_heading(columns[3], "Tools");
    for (const ToolInfo& info : all_tools()) {
        if (info.key != 0) columns[3].push_back({{&info.key, 1}, info.label});
    }
    return columns;
}

}  // namespace

std::optional<Area> draw_shortcuts(Gui& gui) {
    constexpr std::array<float, 4> widths{270, 300, 220, 160};
    constexpr std::array<float, 4> input_widths{92, 92, 92, 28};
    constexpr float whole_width = 990;
    const float unit = gui.scale();
    const auto columns = shortcut_columns();
    const auto lines = static_cast<float>(std::ranges::max(columns, {}, &ShortcutColumn::size).size());
    const ImVec2 size{std::min(whole_width * unit, gui.size().x), std::min((72 + 22 * lines) * unit, gui.size().y)};
    const float across = size.x / whole_width;
    const float pitch = (size.y - 72 * unit) / lines;
    const ImVec2 corner = (gui.size() - size) * 0.5F;
    const ImVec2 low{std::max(std::round(corner.x), 0.0F), std::max(std::round(corner.y), 0.0F)};
    const Area area{low, low + size};
    begin_card("help", area, unit);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImFont* font = gui.font(Font::small);
    float x = low.x + 24 * across;
    paint_text(list, gui.font(Font::strong), {x, low.y + 28 * unit}, {0, 0.5}, theme::muted, "Shortcuts");
    for (std::size_t n = 0; n < columns.size(); ++n) {
        const float indent = input_widths.at(n) * unit;
        float y = low.y + 64 * unit;
        for (const Shortcut& line : columns.at(n)) {
            if (line.input.empty()) {
                paint_text(list, gui.font(Font::strong), {x, y}, {0, 0.5}, theme::text, line.effect);
            } else {
                paint_text(list, font, {x, y}, {0, 0.5}, theme::accent, line.input);
                paint_text(list, font, {x + indent, y}, {0, 0.5}, theme::text,
                           fitted(font, line.effect, widths.at(n) * across - indent - 6 * unit));
            }
            y += pitch;
        }
        x += widths.at(n) * across;
    }
    ImGui::SetCursorScreenPos({area.high.x - 40 * unit, low.y + 14 * unit});
    const bool closed = button(gui, "help.close", icon::close, ImVec2(28, 28) * unit, {.text = theme::muted});
    ImGui::End();
    return closed ? std::nullopt : std::optional(area);
}

}  // namespace wavetank
