#include "gui/panels/panel.hpp"

#include "gui/panels/tabs.hpp"
#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"

namespace wavetank {
namespace {

constexpr float energy_height = 44;

/// The energy now, and a trace of its recent past.
void draw_energy(Gui& gui, Area area, const std::deque<double>& energies, bool membrane) {
    const float unit = gui.scale();
    const float margin = theme::margin * unit;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddLine(area.low, {area.high.x, area.low.y}, theme::line);
    ImGui::SetCursorScreenPos(area.low);
    ImGui::InvisibleButton("energy", {area.width(), area.height()});
    gui.name_item("energy");
    std::string help =
        "The kinetic plus potential energy of all the waves in the tank. It stays constant unless something "
        "damps, absorbs or drives them.";
    if (membrane) help += " It would be in joules on a drum skin with a tension of 1 N/m.";
    tooltip(gui, help);
    const float y = area.center().y - 7 * unit;
    paint_text(list, gui.font(Font::text), {area.low.x + margin, y}, {0, 0.5}, theme::muted, "Wave energy");
    paint_text(list, gui.font(Font::small), {area.low.x + margin, y + 16 * unit}, {0, 0.5}, theme::muted,
               "in relative units");
    if (energies.empty()) return;
    paint_figures(list, gui.font(Font::text), {area.low.x + margin + 92 * unit, y}, theme::text,
                  format_number(energies.back()));

    const Area plot{{area.low.x + margin + 164 * unit, area.low.y + 10 * unit}, area.high - ImVec2(margin, 10 * unit)};
    const double top = std::ranges::max(energies);
    list.AddLine({plot.low.x, plot.high.y}, plot.high, theme::hovered);
    for (std::size_t n = 0; n < energies.size(); ++n) {
        const auto age = static_cast<float>(energies.size() - 1 - n) / (Readouts::energy_count - 1);
        const auto height = static_cast<float>(top > 0 ? std::max(energies[n], 0.0) / top : 0);
        list.PathLineTo({plot.high.x - age * plot.width(), plot.high.y - height * plot.height()});
    }
    list.PathStroke(theme::accent, 0, 1.5F * unit);
}

}  // namespace

void Panel::draw(Sheet& sheet, std::span<Part* const> parts) {
    const Area area = sheet.area;
    const float unit = sheet.gui.scale();
    const float footer = std::round(energy_height * unit);
    const ImVec2 padding = ImVec2(theme::margin, 12) * unit;
    begin_pane("panel", area, {0, 0});
    ImGui::GetWindowDrawList()->AddLine(area.low, {area.low.x, area.high.y}, theme::line);
    ImGui::SetCursorPos(padding);
    constexpr auto tabs = std::to_array<Segment>(
        {{"waves", "Waves"}, {"edit", "Edit"}, {"measure", "Measure"}, {"tank", "Tank"}, {"look", "Look"}});
    const ImVec2 size{area.width() - 2 * padding.x, 28 * unit};
    if (const auto picked = segments(sheet.gui, "tab", tabs, static_cast<std::size_t>(tab_), size)) {
        tab_ = static_cast<Tab>(*picked);
    }

    begin_padded_child(tabs.at(static_cast<std::size_t>(tab_)).key.data(),
                       {0, std::max(ImGui::GetContentRegionAvail().y - footer, 1.0F)}, {padding.x, 4 * unit});
    switch (tab_) {
        case Tab::waves: draw_waves_tab(sheet, parts); break;
        case Tab::edit: draw_slot(parts, Slot::edit_tab, sheet); break;
        case Tab::measure: draw_slot(parts, Slot::measure_tab, sheet); break;
        case Tab::tank: draw_tank_tab(sheet, scale_contents_); break;
        case Tab::look: draw_look_tab(sheet, parts); break;
    }
    ImGui::EndChild();

    draw_energy(sheet.gui, {{area.low.x, area.high.y - footer}, area.high}, sheet.model.readouts->energies,
                sheet.model.session->scene().tank.wave == WaveType::membrane);
    ImGui::End();
}

}  // namespace wavetank
