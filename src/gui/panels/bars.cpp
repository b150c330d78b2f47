#include "gui/panels/bars.hpp"

#include <fmt/format.h>

#include "gui/panels/wording.hpp"
#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "scene/schema/schema.hpp"
#include "scene/units.hpp"
#include "scene/wave_kind.hpp"
#include "sim/water/sea.hpp"

namespace wavetank {
namespace {

using theme::tool_side;
constexpr float views_width = 228;

void tool(Gui& gui, Action action, Commands& commands, std::string_view glyph = {}, ButtonLook look = {},
          float width = tool_side) {
    const ActionInfo& info = info_of(action);
    if (button(gui, button_name(action), glyph.empty() ? info.icon : glyph, ImVec2(width, tool_side) * gui.scale(),
               look)) {
        commands.emplace_back(action);
    }
    tooltip(gui, info.label, info.shortcut);
    ImGui::SameLine(0, 2 * gui.scale());
}

void view_switch(Gui& gui, const Scene& scene, Commands& commands) {
    const ViewMode mode = scene.view.mode;
    constexpr std::array views{Action::mesh, Action::cubes, Action::flat, Action::water};
    const auto& keys = schema<View>().find("mode")->info.choices;
    std::array<Segment, views.size()> choices;
    for (std::size_t n = 0; n < views.size(); ++n) {
        choices.at(n) = {keys.at(n), info_of(views.at(n)).label, info_of(views.at(n)).shortcut};
    }
    const ImVec2 size = ImVec2(views_width, tool_side) * gui.scale();
    const bool water = mode == ViewMode::water || is_offered("water", scene.tank.wave);
    const auto offered = std::span(choices).first(choices.size() - (water ? 0 : 1));
    if (const auto view = segments(gui, "view", offered, static_cast<std::size_t>(mode), size)) {
        commands.emplace_back(views.at(*view));
    }
    ImGui::SameLine(0, 4 * gui.scale());
}

/// Nothing on a membrane.
std::string depth_text(Vec2 point, const Problem& problem) {
    if (!problem.sea) return {};
    const Vec2 place = problem.grid.place(point);
    const Rect tank = problem.grid.tank();
    const double cells = problem.sea->depth(std::clamp(static_cast<int>(std::lround(place.x)), tank.x0, tank.x1 - 1),
                                            std::clamp(static_cast<int>(std::lround(place.y)), tank.y0, tank.y1 - 1));
    return cells > 0 ? fmt::format("    depth = {}", format_quantity(cells * problem.grid.cell, "m")) : "    land";
}

std::string cursor_text(const Readouts::Cursor& cursor, const Tank& tank) {
    const PrefixedUnit unit = prefixed_unit(tank.size.x, "m");
    const int decimals = std::clamp(3 - static_cast<int>(std::floor(std::log10(tank.size.x / unit.size))), 0, 4);
    const auto place = [&](double at) { return fmt::format("{:.{}f} {}", at / unit.size, decimals, unit.name); };
    const Quantity u = quantity_of(tank.wave);
    return fmt::format("x = {}    y = {}    {} = {}{}", place(cursor.point.x), place(cursor.point.y), u.symbol,
                       cursor.value > 0 ? "+" : "", format_quantity(cursor.value, u.unit));
}

}  // namespace

float toolbar_button_width(const Gui& gui, std::string_view word) {
    constexpr float least_window_for_words = 960;
    if (gui.size().x < least_window_for_words * gui.scale()) return tool_side;
    return std::round(text_size(gui.font(Font::text), word).x / gui.scale()) + 42;
}

bool toolbar_button(Gui& gui, Action action, std::string_view word) {
    const ActionInfo& info = info_of(action);
    const float width = toolbar_button_width(gui, word);
    const std::string text = width > tool_side ? fmt::format("{}  {}", info.icon, word) : std::string(info.icon);
    const bool clicked = button(gui, button_name(action), text, ImVec2(width, tool_side) * gui.scale());
    tooltip(gui, info.label, info.shortcut);
    return clicked;
}

void draw_toolbar(Sheet& sheet, std::span<Part* const> parts) {
    Gui& gui = sheet.gui;
    const Model& model = sheet.model;
    Commands& commands = sheet.commands;
    const Area area = sheet.area;
    const float unit = gui.scale();
    const float inset = std::round((area.height() - tool_side * unit) / 2);
    begin_pane("toolbar", area, {inset, inset});
    ImGui::GetWindowDrawList()->AddLine({area.low.x, area.high.y - 1}, {area.high.x, area.high.y - 1}, theme::line);
    const float middle_width = (4 * (tool_side + 2) + views_width + theme::margin) * unit;
    const std::optional<double> recorded = model.readouts->recorded;
    const float record_width = recorded ? 76 : toolbar_button_width(gui, "Record");
    float right_width = 4 * (tool_side + 2) + record_width;
    for (const Part* part : parts) right_width += part->room(Slot::toolbar);
    const float right_start = area.width() - inset - right_width * unit;
    const float centered = (area.width() - theme::panel_width * unit - middle_width) / 2;
    const float middle_start =
        std::round(std::max(std::min(std::max(centered, 280 * unit), right_start - middle_width), 44 * unit));

    const Scene& scene = model.session->scene();
    sheet.area = {area.low + ImVec2(inset, inset), {area.low.x + middle_start - inset, area.high.y - inset}};
    draw_slot(parts, Slot::title, sheet);
    ImGui::SameLine(middle_start);
    const bool paused = model.session->paused();
    tool(gui, Action::pause, commands, paused ? icon::play : icon::pause,
         {.text = paused ? theme::accent : theme::text});
    tool(gui, Action::step, commands);
    tool(gui, Action::reset, commands);
    ImGui::SameLine(0, theme::margin * unit);
    view_switch(gui, scene, commands);
    tool(gui, Action::home, commands);

    ImGui::SameLine(std::max(right_start, middle_start + middle_width));
    for (Part* part : parts) {
        if (part->room(Slot::toolbar) == 0) continue;
        part->draw(Slot::toolbar, sheet);
        ImGui::SameLine(0, 2 * unit);
    }
    if (recorded) {
        const int seconds = static_cast<int>(*recorded);
        tool(gui, Action::record, commands, fmt::format("{}  {}:{:02}", icon::stop, seconds / 60, seconds % 60),
             {.text = theme::danger, .fill = theme::raised, .align = 0}, record_width);
    } else {
        if (toolbar_button(gui, Action::record, "Record")) commands.emplace_back(Action::record);
        ImGui::SameLine(0, 2 * unit);
    }
    for (const Action action : {Action::screenshot, Action::panels, Action::full_screen, Action::help}) {
        tool(gui, action, commands);
    }
    ImGui::End();
}

void draw_status_line(Gui& gui, Area area, const Model& model) {
    const float unit = gui.scale();
    begin_pane("status", area, {0, 0});
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImFont* font = gui.font(Font::small);
    const Session& session = *model.session;
    const Readouts& readouts = *model.readouts;
    const Problem& problem = session.simulation().problem();
    const float y = area.center().y;
    const float gap = 22 * unit;
    float left = area.low.x + theme::gap * unit;

    float right = area.high.x - theme::margin * unit;
    const auto add = [&](std::string_view name, ImU32 color, const std::string& text, float least_width = 0) {
        const float width = std::max(text_size(font, text).x, least_width * unit);
        if (right - width < left) return;
        paint_text(list, font, {right, y}, {1, 0.5}, color, text);
        ImGui::SetCursorScreenPos({right - width, area.low.y});
        ImGui::Dummy({width, area.height()});
        gui.name_item(name);
        right -= width + gap;
    };
    add("status.rate", theme::muted,
        session.paused() ? "Paused" : fmt::format("{:.0f} fps", readouts.frames_per_second), 46);
    if (!session.paused() && readouts.real_time < 0.95) {
        add("status.behind", theme::warning, fmt::format("{}× real time", format_round(readouts.real_time)), 96);
    }
    if (readouts.cursor) {
        std::string text = cursor_text(*readouts.cursor, session.scene().tank);
        const std::string with_depth = text + depth_text(readouts.cursor->point, problem);
        if (left + text_size(font, with_depth).x < right) text = with_depth;
        // It has room to spare, so that what stands beside it does not come and go with its digits.
        const float room = (problem.sea ? 400.0F : 290.0F) * unit;
        if (left + text_size(font, text).x < right)
            left += std::max(paint_figures(list, font, {left, y}, theme::muted, text), room);
    }
    add("status.quality", theme::muted, readouts.quality);
    add("status.grid", theme::muted,
        fmt::format(fmt::runtime(session.backend_name() == "gl" ? "{} × {} cells, by graphics" : "{} × {} cells"),
                    problem.grid.x.cells, problem.grid.y.cells));
    ImGui::End();
}

}  // namespace wavetank
