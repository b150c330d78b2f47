#include "gui/panels/drawing/toolbox.hpp"

#include <fmt/format.h>

#include "gui/panels/drawing/tool_icons.hpp"
#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "scene/geometry/picture.hpp"
#include "scene/import/picture.hpp"

namespace wavetank {
namespace {

constexpr float toolbox_padding = 6;
constexpr float tool_pitch = theme::tool_side + 2;

/// Places buttons two to a row.
class ToolGrid {
public:
    ToolGrid(const Gui& gui, Area area) : area_(area), unit_(gui.scale()), top_(area.low.y + toolbox_padding * unit_) {}

    void next() {
        const int row = count_ / 2;
        const ImVec2 cell(static_cast<float>(count_ % 2), static_cast<float>(row));
        ImGui::SetCursorScreenPos(ImVec2(area_.low.x + toolbox_padding * unit_, top_) + cell * (tool_pitch * unit_));
        ++count_;
    }

    void rule() {
        const int rows = (count_ + 1) / 2;
        top_ += static_cast<float>(rows) * tool_pitch * unit_ + 3 * unit_;
        ImGui::GetWindowDrawList()->AddLine({area_.low.x + 10 * unit_, top_}, {area_.high.x - 10 * unit_, top_},
                                            theme::line);
        top_ += 5 * unit_;
        count_ = 0;
    }

private:
    Area area_;
    float unit_;
    float top_;
    int count_ = 0;
};

void tool_button(Sheet& sheet, Editor& editor, const ToolInfo& info) {
    const bool chosen = editor.tool() == info.tool;
    const ImVec2 size = ImVec2(theme::tool_side, theme::tool_side) * sheet.gui.scale();
    if (button(sheet.gui, fmt::format("tool.{}", info.name), "", size, {.fill = chosen ? theme::pressed : 0})) {
        sheet.commands.emplace_back([&editor, tool = info.tool] { editor.choose(tool); });
    }
    paint_tool_icon(sheet.gui, info.tool, ImGui::GetItemRectMin() + size * 0.5F, chosen ? theme::accent : theme::text);
    tooltip(sheet.gui, info.key != 0 ? fmt::format("{} ({})", info.label, info.key) : std::string(info.label),
            info.help);
}

void picture_button(Sheet& sheet, Host& host, Editor& editor) {
    if (button(sheet.gui, "tool.picture", icon::picture,
               ImVec2(theme::tool_side, theme::tool_side) * sheet.gui.scale())) {
        const auto place = [&host, &editor](const std::filesystem::path& path) {
            const Object picture = picture_object(path, host.session().scene().tank);
            editor.insert({picture});
            if (const auto warning = picture_warning(picture, host.session().scene().folder))
                host.toasts().add(Toasts::Kind::error, capitalized(*warning));
        };
        sheet.commands.emplace_back([&host, place] {
            host.choose_file({.title = "Place a picture", .extensions = {".png", ".jpg", ".jpeg"}, .chosen = place});
        });
    }
    tooltip(sheet.gui, "Picture", "Place a drawing: black is wall, and blue is shallow water");
}

}  // namespace

float toolbox_width(const Gui& gui) {
    const ImVec2 size = gui.size() * (1 / std::max(gui.scale(), 0.1F));
    return size.x >= 560 && size.y >= 300 ? 2 * (tool_pitch + toolbox_padding) - 1 : 0;
}

void draw_toolbox(Sheet& sheet, Host& host, Editor& editor) {
    const Area area = sheet.area;
    ImGui::GetWindowDrawList()->AddLine({area.high.x - 1, area.low.y}, {area.high.x - 1, area.high.y}, theme::line);
    ToolGrid grid(sheet.gui, area);
    for (const ToolInfo& info : all_tools()) {
        if (!suits(info.tool, sheet.model.session->scene().tank)) continue;
        if (info.tool == Tool::wall || info.tool == Tool::source) grid.rule();
        grid.next();
        tool_button(sheet, editor, info);
        if (info.tool != Tool::arc) continue;
        grid.next();
        picture_button(sheet, host, editor);
    }
    grid.rule();
    const Session& session = *sheet.model.session;
    for (const Action action : {Action::undo, Action::redo}) {
        grid.next();
        ImGui::BeginDisabled(action == Action::undo ? !session.can_undo() : !session.can_redo());
        if (action_button(sheet.gui, action)) sheet.commands.emplace_back(action);
        ImGui::EndDisabled();
    }
    grid.next();
    if (button(sheet.gui, "snap", icon::magnet, ImVec2(theme::tool_side, theme::tool_side) * sheet.gui.scale(),
               {.text = editor.snapping ? theme::accent : theme::faint})) {
        sheet.commands.emplace_back([&editor] { editor.snapping = !editor.snapping; });
    }
    tooltip(sheet.gui, editor.snapping ? "Snapping is on" : "Snapping is off",
            "To round numbers, other items and the tank's edges. Ctrl turns it the other way for one drag.");
}

}  // namespace wavetank
