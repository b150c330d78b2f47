#include "ui/interface.hpp"

#include <fmt/core.h>
#include <imgui_internal.h>

#include "ui/bars.hpp"
#include "ui/overlays.hpp"
#include "ui/paint.hpp"
#include "ui/theme.hpp"
#include "ui/widgets.hpp"

namespace wavetank {
namespace {

struct Shortcut {
    std::string_view input;
    std::string_view effect;
};

std::vector<Shortcut> all_shortcuts() {
    std::vector<Shortcut> rows{
        {"Click or drag", "Poke the water"}, {"Right drag", "Orbit"}, {"Middle drag", "Pan"},
        {"Shift + right drag", "Pan"},       {"Wheel", "Zoom"},       {"Esc", "Dismiss a message"}};
    for (const ActionInfo& info : all_actions()) rows.push_back({info.shortcut, info.name});
    return rows;
}

}  // namespace

bool Interface::bars_shown() const {
    return panels_ && gui_->size().y >= 160 * gui_->scale();
}

Area Interface::tank_area() const {
    const float unit = gui_->scale();
    const ImVec2 size = gui_->size();
    if (!bars_shown()) return {{0, 0}, size};
    const float panel = std::round(theme::panel_width * unit);
    return {{0, std::round(theme::toolbar_height * unit)},
            {size.x + 1 >= theme::least_width_with_panel * unit ? size.x - panel : size.x,
             size.y - std::round(theme::status_height * unit)}};
}

bool Interface::on_tank(ImVec2 point) const {
    const auto covers = [&](const Area& area) { return area.contains(point); };
    return !popup_open_ && tank_area().contains(point) && std::ranges::none_of(covered_, covers);
}

bool Interface::typing() const {
    return panel_.typing() || ImGui::GetIO().WantTextInput;
}

void Interface::toggle_panels() {
    const std::optional<Area> button = gui_->item(info_of(Action::panels).name);
    if (button && button->contains(ImGui::GetIO().MousePos))
        toasts_.add(Toasts::Kind::success, "Tab brings the panels back");
    panels_ = !panels_;
}

void Interface::escape() {
    if (popup_open_) {
        ImGui::ClosePopupsOverWindow(nullptr, true);
    } else if (help_) {
        help_ = false;
    } else if (!toasts_.all().empty()) {
        toasts_.dismiss_all();
    } else {
        panels_ = true;
    }
}

void Interface::draw_hint(std::string_view text) const {
    const float unit = gui_->scale();
    const Area tank = tank_area();
    const ImFont* font = gui_->font(Font::text);
    const ImVec2 half = text_size(font, text) * 0.5F + ImVec2(16, 8) * unit;
    // In a narrow window it moves up, clear of the legends.
    const ImVec2 middle{tank.center().x, tank.high.y - (tank.width() < 640 * unit ? 80.0F : 32.0F) * unit};
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(middle - half, middle + half, theme::scrim, half.y);
    paint_text(list, font, middle, {0.5, 0.5}, theme::text, text);
}

void Interface::draw_help() {
    const float unit = gui_->scale();
    const std::vector<Shortcut> rows = all_shortcuts();
    const std::size_t per_column = (rows.size() + 1) / 2;
    const ImVec2 size = ImVec2(620, 72 + 26 * static_cast<float>(per_column)) * unit;
    const ImVec2 corner = tank_area().center() - size * 0.5F;
    const ImVec2 low{std::max(std::round(corner.x), 0.0F), std::max(std::round(corner.y), 0.0F)};
    covered_.push_back({low, low + size});
    begin_card("help", covered_.back(), unit);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    paint_text(list, gui_->font(Font::strong), low + ImVec2(24, 28) * unit, {0, 0.5}, theme::text, "Shortcuts");
    for (std::size_t n = 0; n < rows.size(); ++n) {
        const bool second = n >= per_column;
        const ImVec2 at = low + ImVec2(second ? 330 : 24, 66 + 26 * static_cast<float>(n % per_column)) * unit;
        paint_text(list, gui_->font(Font::text), at, {0, 0.5}, theme::accent, rows[n].input);
        paint_text(list, gui_->font(Font::text), at + ImVec2(second ? 84 : 136, 0) * unit, {0, 0.5}, theme::text,
                   rows[n].effect);
    }
    ImGui::SetCursorScreenPos({low.x + size.x - 40 * unit, low.y + 14 * unit});
    if (button(*gui_, "help.close", icon::close, ImVec2(28, 28) * unit, {.text = theme::muted})) help_ = false;
    ImGui::End();
}

void Interface::draw(const Model& model, Commands& commands) {
    const ImVec2 size = gui_->size();
    const Area tank = tank_area();
    covered_.clear();
    if (panels_ && model.preferences->overlays) {
        draw_overlays(*gui_, tank, model.session->scene(), model.session->time(), model.range);
    }
    if (bars_shown()) {
        if (hint_) draw_hint(fmt::format("{}  Click or drag to make ripples", icon::pointer));
        draw_toolbar(*gui_, {{0, 0}, {size.x, tank.low.y}}, model, commands);
        draw_status_line(*gui_, {{0, tank.high.y}, size}, model);
    } else if (model.readouts->recorded && !model.preferences->capture_panels) {
        draw_hint("Recording. F9 stops.");
    }
    if (tank.high.x < size.x) panel_.draw({{tank.high.x, tank.low.y}, {size.x, tank.high.y}}, model, commands);
    panel_.end_frame();
    toasts_.draw(*gui_, tank, panels_ ? model.readouts->coarse : std::nullopt, commands, covered_);
    if (help_) draw_help();
    popup_open_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

}  // namespace wavetank
