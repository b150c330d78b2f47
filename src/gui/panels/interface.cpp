#include "gui/panels/interface.hpp"

#include <fmt/format.h>
#include <imgui_internal.h>

#include <utility>

#include "gui/panels/bars.hpp"
#include "gui/panels/shortcuts.hpp"
#include "gui/widgets/overlays/overlays.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "session/concealment.hpp"

namespace wavetank {
namespace {

constexpr float theory_button_width = 104;

}  // namespace

bool Interface::bars_shown() const {
    return panels_ && !presenting_ && gui_->size().y >= 160 * gui_->scale();
}

float Interface::room(Slot slot) const {
    float most = 0;
    for (const Part* part : parts_) most = std::max(most, part->room(slot));
    return std::round(most * gui_->scale());
}

/// What the bars and the panel leave for the tank and the strip.
Area Interface::middle_area() const {
    const float unit = gui_->scale();
    const ImVec2 size = gui_->size();
    if (panels_ && presenting_) {
        const float captions = captions_ ? std::floor(std::min(theme::captions_width * unit, 0.3F * size.x)) : 0;
        return {{captions, 0}, {size.x, size.y - std::floor(std::min(theme::controls_height * unit, size.y / 4))}};
    }
    if (!bars_shown()) return {{0, 0}, size};
    const float panel = std::round(theme::panel_width * unit);
    return {{std::min(room(Slot::tools), std::floor(size.x / 4)), std::round(theme::toolbar_height * unit)},
            {size.x + 1 >= theme::least_width_with_panel * unit ? size.x - panel : size.x,
             size.y - std::round(theme::status_height * unit)}};
}

Area Interface::strip_area(float height) const {
    Area area = middle_area();
    const bool shown = bars_shown() || (panels_ && presenting_);
    area.low.y = area.high.y - (shown ? std::min(height, std::floor(0.8F * area.height())) : 0);
    return area;
}

Area Interface::tank_area() const {
    Area area = middle_area();
    area.high.y = strip_area(strip_hold_.room.value_or(room(Slot::strip))).low.y;
    return area;
}

void Interface::hold_layout(bool dragging, std::optional<ImVec2> pointer) {
    const float wanted = room(Slot::strip);
    const bool closed = strip_hold_.was_closed;
    const bool in_middle = pointer && middle_area().contains(*pointer);
    const bool in_strip = in_middle && strip_area(wanted).contains(*pointer);
    if (dragging) {
        strip_hold_.room = strip_hold_.room.value_or(closed ? 0 : wanted);
    } else if (closed && wanted > 0 && in_middle && !presenting_ && !(in_strip && strip_hold_.covers)) {
        // Nor does it open under the pointer, where it would take the next click.
        strip_hold_ = {.room = 0, .covers = !in_strip, .was_closed = true};
    } else {
        strip_hold_ = {.was_closed = wanted == 0 && gui_->scale() > 0};  // there is no scale before the first frame
    }
}

void Interface::set_presenting(bool presenting) {
    presenting_ = presenting;
    captions_ = true;
    if (!presenting) theory_hidden_ = withholds_theory_ = false;
    fit_zoom();
}

/// In a low window, the largest type would leave little of the tank above the plots.
void Interface::fit_zoom() {
    const float presented = gui_->size().y * zoom_ >= 900 * gui_->scale() ? 1.4F : 1.2F;
    zoom_ = presenting_ ? presented : 1;
    gui_->set_zoom(zoom_);
}

void Interface::toggle_theory() {
    theory_hidden_ = !theory_hidden_;
    withholds_theory_ = withholds_theory_ || theory_hidden_;
    if (theory_hidden_ && !presenting_) toasts_.add(Toasts::Kind::success, "Theory is hidden. F6 shows it.");
}

bool Interface::on_tank(ImVec2 point) const {
    const auto covers = [&](const Area& area) { return area.contains(point); };
    return !popup_open_ && tank_area().contains(point) && std::ranges::none_of(covered_, covers);
}

bool Interface::typing() const {
    return properties_.typing() || ImGui::GetIO().WantTextInput;
}

void Interface::toggle_panels() {
    const std::optional<Area> button = gui_->item(button_name(Action::panels));
    if (button && button->contains(ImGui::GetIO().MousePos))
        toasts_.add(Toasts::Kind::success, "Tab brings the panels back");
    panels_ = !panels_;
}

bool Interface::escape() {
    if (popup_open_) {
        ImGuiContext& context = *ImGui::GetCurrentContext();
        const int top = context.OpenPopupStack.Size - 1;
        const ImGuiWindow* popup = top >= 0 ? context.OpenPopupStack[top].Window : nullptr;
        if (popup != nullptr && (popup->Flags & ImGuiWindowFlags_Modal) != 0) return false;  // it closes itself
        if (top >= 0) ImGui::ClosePopupToLevel(top, true);
    } else if (help_) {
        help_ = false;
    } else if (!toasts_.all().empty()) {
        toasts_.dismiss_all();
    } else if (presenting_) {
        set_presenting(false);
    } else {
        return !std::exchange(panels_, true);
    }
    return true;
}

void Interface::draw_pane(const char* name, Slot slot, Sheet sheet) const {
    if (sheet.area.width() < 1 || sheet.area.height() < 1) return;
    begin_pane(name, sheet.area, {0, 0});
    draw_slot(parts_, slot, sheet);
    ImGui::End();
}

/// The row under the tank: the time bar, and beside it the read-outs or the presenter's buttons.
void Interface::draw_bottom_bar(Sheet sheet) {
    const Area row = sheet.area;
    const float unit = gui_->scale();
    ImGui::GetBackgroundDrawList()->AddLine(row.low, {row.high.x, row.low.y}, theme::line);
    const auto take_right = [&](float width) {
        const float right = sheet.area.high.x;
        sheet.area.high.x = std::max(std::round(right - width), 0.0F);
        return Sheet{
            *gui_,   properties_, sheet.model, sheet.commands, {{sheet.area.high.x, row.low.y}, {right, row.high.y}},
            covered_};
    };
    if (presenting_) {
        const bool theory = has_theory(sheet.model.session->scene());
        const Sheet buttons =
            take_right((2 * theme::tool_side + theme::gap + (theory ? theory_button_width : 0)) * unit);
        if (buttons.area.width() >= 1) draw_presenter_buttons(buttons, theory);
        draw_pane("pages", Slot::pages, take_right(room(Slot::pages)));
    } else {
        draw_status_line(*gui_, take_right(std::min(0.54F * row.width(), 780 * unit)).area, sheet.model);
    }
    draw_pane("time", Slot::time, sheet);
}

void Interface::draw_presenter_buttons(const Sheet& sheet, bool theory) {
    const float unit = gui_->scale();
    const float side = theme::tool_side * unit;
    begin_pane("presenter", sheet.area, {0, std::max(std::round((sheet.area.height() - side) / 2), 0.0F)});
    if (theory) {
        if (button(*gui_, "present.theory", theory_hidden_ ? "Show theory" : "Hide theory",
                   {theory_button_width * unit, side}, {.text = theory_hidden_ ? theme::accent : theme::muted})) {
            sheet.commands.emplace_back(Action::theory);
        }
        tooltip(*gui_, "Once it has been hidden, each scene waits until you show it", info_of(Action::theory).shortcut);
        ImGui::SameLine(0, 0);
    }
    if (button(*gui_, "present.captions", icon::menu, {side, side}, {.text = theme::muted}))
        sheet.commands.emplace_back([this] { captions_ = !captions_; });
    tooltip(*gui_, "Hide or show the caption and the sliders");
    ImGui::SameLine(0, 0);
    if (button(*gui_, "present.end", icon::close, {side, side}, {.text = theme::muted}))
        sheet.commands.emplace_back(Action::present);
    tooltip(*gui_, "Stop presenting", "Esc");
    ImGui::End();
}

void Interface::draw_hint(std::string_view text) const {
    const float unit = gui_->scale();
    const Area tank = tank_area();
    const ImFont* font = gui_->font(Font::text);
    const ImVec2 half = text_size(font, text) * 0.5F + ImVec2(16, 8) * unit;
    // In a narrow window it moves up, clear of the legends.
    const ImVec2 middle{tank.center().x, tank.high.y - (tank.width() < 2 * half.x + 380 * unit ? 80.0F : 32.0F) * unit};
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRectFilled(middle - half, middle + half, theme::scrim, half.y);
    paint_text(list, font, middle, {0.5, 0.5}, theme::text, text);
}

/// It goes once there has been time to read it, since it covers a part of the tank.
void Interface::draw_tool_hint(const std::string& text) {
    constexpr double reading_seconds = 8;
    if (text != hint_) {
        hint_ = text;
        hint_since_ = ImGui::GetTime();
    }
    if (!text.empty() && !strip_hold_.covers && ImGui::GetTime() - hint_since_ < reading_seconds) draw_hint(text);
}

void Interface::draw_help() {
    const std::optional<Area> sheet = draw_shortcuts(*gui_);
    if (sheet) covered_.push_back(*sheet);
    help_ = sheet.has_value();
}

void Interface::draw(const Model& model, Commands& commands) {
    const ImVec2 size = gui_->size();
    const Area tank = tank_area();
    covered_.clear();
    fit_zoom();
    if (panels_ && model.preferences->overlays) {
        fringes_.update(model.session->simulation(), model.range, false);
        const Scene& scene = model.session->scene();
        const std::optional<Scene> bare = theory_hidden_ ? std::optional(without_theory(scene)) : std::nullopt;
        draw_overlays(*gui_, tank, model.session->simulation(), bare ? *bare : scene, model.session->time(),
                      model.range, fringes_);
    }
    const Area middle = middle_area();
    const auto sheet_of = [&](Area area) { return Sheet{*gui_, properties_, model, commands, area, covered_}; };
    Sheet over = sheet_of(tank);
    if (panels_) draw_slot(parts_, Slot::over_tank, over);
    const Area strip =
        strip_hold_.covers ? strip_area(room(Slot::strip)) : Area{{tank.low.x, tank.high.y}, middle.high};
    if (strip_hold_.covers) {
        covered_.push_back(strip);
        ImGui::GetBackgroundDrawList()->AddRectFilled(strip.low, strip.high, theme::surface);
    }
    draw_pane("strip", Slot::strip, sheet_of(strip));
    if (presenting_) draw_pane("captions", Slot::captions, sheet_of({{0, 0}, {middle.low.x, middle.high.y}}));
    if (middle.high.y < size.y) draw_bottom_bar(sheet_of({{0, middle.high.y}, size}));
    if (bars_shown()) {
        draw_tool_hint(model.hint);
        Sheet toolbar = sheet_of({{0, 0}, {size.x, tank.low.y}});
        draw_toolbar(toolbar, parts_);
        draw_pane("tools", Slot::tools, sheet_of({{0, middle.low.y}, {middle.low.x, middle.high.y}}));
    } else if (model.readouts->recorded && !model.preferences->capture_panels) {
        draw_hint("Recording. F9 stops.");
    }
    Sheet side = sheet_of({{middle.high.x, middle.low.y}, {size.x, middle.high.y}});
    if (middle.high.x < size.x) panel_.draw(side, parts_);
    Sheet whole = sheet_of({{0, 0}, size});
    draw_slot(parts_, Slot::dialogs, whole);
    properties_.end_frame();
    toasts_.draw(*gui_, tank, panels_ && !presenting_ ? model.readouts->coarse : std::nullopt, commands, covered_);
    if (help_) draw_help();
    popup_open_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
    dialog_open_ = ImGui::GetTopMostPopupModal() != nullptr;
}

}  // namespace wavetank
