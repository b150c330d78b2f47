#include "gui/panels/measuring/tab_rows.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"

namespace wavetank {

ImVec2 row_button_size(const Gui& gui, int in_row) {
    const auto count = static_cast<float>(in_row);
    const float width = (ImGui::GetContentRegionAvail().x - (count - 1) * ImGui::GetStyle().ItemSpacing.x) / count;
    return {std::floor(width), 28 * gui.scale()};
}

bool wide_button(Gui& gui, std::string_view name, std::string_view text) {
    return button(gui, name, text, row_button_size(gui), {.fill = theme::raised});
}

bool progress_row(Gui& gui, std::string_view name, std::string_view text, double share) {
    const float unit = gui.scale();
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 row = row_button_size(gui);
    const ImVec2 bar{row.x - (76 + theme::gap) * unit, row.y};
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled(at, at + bar, theme::raised, theme::rounding * unit);
    const float done = std::round(bar.x * static_cast<float>(std::clamp(share, 0.0, 1.0)));
    list.AddRectFilled({at.x, at.y + bar.y - 3 * unit}, at + ImVec2(done, bar.y), theme::accent);
    paint_text(list, gui.font(Font::text), at + bar * 0.5F, {0.5, 0.5}, theme::muted, text);
    ImGui::SetCursorScreenPos({at.x + row.x - 76 * unit, at.y});
    return button(gui, fmt::format("{}.cancel", name), "Cancel", {76 * unit, row.y}, {.fill = theme::raised});
}

bool finer_grid_button(Gui& gui, std::string_view name) {
    const bool clicked = wide_button(gui, fmt::format("{}.finer", name), "Check on a finer grid");
    tooltip(gui, "Does it again with cells of half the size, and tells how much changes",
            "It takes about eight times as long");
    return clicked;
}

}  // namespace wavetank
