#include "gui/widgets/widgets.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <imgui_internal.h>

#include <algorithm>
#include <string>

#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"

namespace wavetank {
namespace {

constexpr float tooltip_delay = 0.45F;

/// Takes up room for a control that draws itself, and returns whether it was clicked.
bool claim(Gui& gui, std::string_view name, ImVec2 size, Area& area) {
    ImGui::PushID(static_cast<int>(std::hash<std::string_view>()(name)));
    const bool clicked = ImGui::InvisibleButton("", {std::max(size.x, 1.0F), std::max(size.y, 1.0F)});
    ImGui::PopID();
    gui.name_item(name);
    area = {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    return clicked;
}

/// The colour, as faint as ImGui draws things that are disabled.
ImU32 tinted(ImU32 color) {
    return ImGui::GetColorU32(color);
}

void begin_fixed(const char* name, Area area, ImGuiWindowFlags more) {
    ImGui::SetNextWindowPos(area.low);
    ImGui::SetNextWindowSize({area.width(), area.height()});
    ImGui::Begin(name, nullptr,
                 ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoScrollWithMouse |
                     ImGuiWindowFlags_NoNav | more);
}

}  // namespace

void begin_pane(const char* name, Area area, ImVec2 padding) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
    begin_fixed(name, area, ImGuiWindowFlags_NoBringToFrontOnFocus | ImGuiWindowFlags_NoBackground);
    ImGui::PopStyleVar();
}

void begin_card(const char* name, Area area, float scale) {
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, theme::gap * scale);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 1);
    begin_fixed(name, area, ImGuiWindowFlags_NoFocusOnAppearing);
    ImGui::PopStyleVar(2);
}

void tooltip(const Gui& gui, std::string_view text, std::string_view aside) {
    if (!ImGui::IsItemHovered(ImGuiHoveredFlags_AllowWhenDisabled) || ImGui::IsItemActive()) return;
    if (ImGui::GetCurrentContext()->HoveredIdNotActiveTimer < tooltip_delay) return;
    const float width = 270 * gui.scale();
    // At the foot of the window it would be pushed up onto the control itself.
    if (ImGui::GetItemRectMax().y > gui.size().y - theme::gap * gui.scale()) {
        const float share = std::clamp(ImGui::GetIO().MousePos.x / gui.size().x, 0.0F, 1.0F);
        ImGui::SetNextWindowPos({share * gui.size().x, ImGui::GetItemRectMin().y - theme::gap * gui.scale()},
                                ImGuiCond_Always, {share, 1});
    }
    ImGui::BeginTooltip();
    paragraph(gui.font(Font::small), theme::text, text, width);
    if (!aside.empty()) paragraph(gui.font(Font::small), theme::muted, aside, width);
    ImGui::EndTooltip();
}

void paragraph(ImFont* font, ImU32 color, std::string_view text, float width) {
    if (text.empty()) return;
    note_letters(text);
    ImGui::PushFont(font);
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::PushTextWrapPos(width > 0 ? ImGui::GetCursorPosX() + width : 0);
    ImGui::TextUnformatted(text.data(), text.data() + text.size());
    ImGui::PopTextWrapPos();
    ImGui::PopStyleColor();
    ImGui::PopFont();
}

void heading(const Gui& gui, std::string_view text) {
    const ImVec2 at = ImGui::GetCursorScreenPos();
    const ImVec2 size{ImGui::GetContentRegionAvail().x, 26 * gui.scale()};
    const ImFont* font = gui.font(Font::strong);
    paint_text(*ImGui::GetWindowDrawList(), font, {at.x, at.y + size.y}, {0, 1}, theme::text,
               fitted(font, text, size.x));
    ImGui::Dummy(size);
}

bool button(Gui& gui, std::string_view name, std::string_view text, ImVec2 size, ButtonLook look) {
    Area area;
    const bool clicked = claim(gui, name, size, area);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    ImU32 fill = look.fill;
    if (ImGui::IsItemHovered() && fill != theme::pressed)
        fill = ImGui::IsItemActive() ? theme::pressed : theme::hovered;
    list.AddRectFilled(area.low, area.high, tinted(fill), theme::rounding * gui.scale());
    const float inset = look.align == 0.5F ? 0 : theme::gap * gui.scale();
    const ImVec2 at{std::lerp(area.low.x + inset, area.high.x - inset, look.align), area.center().y};
    paint_text(list, gui.font(look.font), at, {look.align, 0.5}, tinted(look.text != 0 ? look.text : theme::text),
               fitted(gui.font(look.font), text, area.width() - inset));
    return clicked;
}

std::optional<std::size_t> segments(Gui& gui, std::string_view name, std::span<const Segment> choices,
                                    std::size_t chosen, ImVec2 size) {
    const ImVec2 start = ImGui::GetCursorScreenPos();
    ImGui::GetWindowDrawList()->AddRectFilled(start, start + size, tinted(theme::raised),
                                              theme::rounding * gui.scale());
    // Each gets the room that its word needs, and an equal share of the rest.
    std::vector<float> ends{0};
    for (const Segment& choice : choices)
        ends.push_back(ends.back() + text_size(gui.font(Font::text), capitalized(choice.label)).x);
    const float spare = (size.x - ends.back()) / static_cast<float>(choices.size());
    const auto edge = [&](std::size_t at) { return std::round(ends[at] + spare * static_cast<float>(at)); };
    std::optional<std::size_t> result;
    for (std::size_t n = 0; n < choices.size(); ++n) {
        if (n > 0) ImGui::SameLine(0, 0);
        const std::string label = capitalized(choices[n].label);
        const ButtonLook look = n == chosen ? ButtonLook{.fill = theme::pressed} : ButtonLook{.text = theme::muted};
        if (button(gui, fmt::format("{}.{}", name, choices[n].key), label, {edge(n + 1) - edge(n), size.y}, look) &&
            n != chosen) {
            result = n;
        }
        if (!choices[n].hint.empty()) tooltip(gui, label, choices[n].hint);
    }
    return result;
}

bool toggle(Gui& gui, std::string_view name, bool on) {
    const float unit = gui.scale();
    Area area;
    const bool clicked = claim(gui, name, {32 * unit, ImGui::GetFrameHeight()}, area);
    const float y = area.center().y;
    const float radius = 9 * unit;
    const ImU32 off = ImGui::IsItemHovered() ? theme::pressed : theme::hovered;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled({area.low.x, y - radius}, {area.high.x, y + radius}, tinted(on ? theme::accent : off), radius);
    list.AddCircleFilled({on ? area.high.x - radius : area.low.x + radius, y}, radius - 2.5F * unit,
                         tinted(theme::text));
    return clicked;
}

std::optional<double> track(Gui& gui, std::string_view name, double position, float width) {
    const float unit = gui.scale();
    Area area;
    claim(gui, name, {width, ImGui::GetFrameHeight()}, area);
    const float left = area.low.x + 6 * unit;
    const float right = std::max(area.high.x - 6 * unit, left + 1);
    std::optional<double> dragged;
    if (ImGui::IsItemActive() && ImGui::IsMousePosValid()) {
        dragged = std::clamp((ImGui::GetIO().MousePos.x - left) / (right - left), 0.0F, 1.0F);
    }
    const ImVec2 knob{std::lerp(left, right, static_cast<float>(dragged.value_or(position))),
                      std::round(area.center().y)};
    const float half = std::round(2 * unit);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddRectFilled({area.low.x, knob.y - half}, {area.high.x, knob.y + half}, tinted(theme::hovered), half);
    list.AddRectFilled({area.low.x, knob.y - half}, {knob.x, knob.y + half}, tinted(theme::accent), half);
    list.AddCircleFilled(knob, (dragged || ImGui::IsItemHovered() ? 7.0F : 6.0F) * unit, tinted(theme::text));
    return dragged;
}

bool begin_dropdown(Gui& gui, std::string_view name, std::string_view text, ImVec2 size, ButtonLook look) {
    const std::string popup(name);
    const float unit = gui.scale();
    look.align = 0;
    if (button(gui, name, fitted(gui.font(look.font), text, size.x - 30 * unit), size, look))
        ImGui::OpenPopup(popup.c_str());
    const Area area{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    paint_text(*ImGui::GetWindowDrawList(), gui.font(Font::text), {area.high.x - 12 * unit, area.center().y},
               {0.5, 0.5}, theme::muted, icon::down);
    // It opens towards the middle of the window, where there is room.
    const ImVec2 pivot{area.center().x > gui.size().x / 2 ? 1.0F : 0.0F,
                       area.low.y > 0.65F * gui.size().y ? 1.0F : 0.0F};
    const ImVec2 corner{pivot.x > 0 ? area.high.x : area.low.x,
                        pivot.y > 0 ? area.low.y - 4 * unit : area.high.y + 4 * unit};
    ImGui::SetNextWindowPos(corner, ImGuiCond_Always, pivot);
    const float room = pivot.y > 0 ? corner.y : gui.size().y - corner.y;
    ImGui::SetNextWindowSizeConstraints({0, 0}, {gui.size().x, std::max(room - 4 * unit, 1.0F)});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(6, 6) * unit);
    const bool open = ImGui::BeginPopup(popup.c_str(), ImGuiWindowFlags_NoMove);
    ImGui::PopStyleVar();
    return open;
}

bool action_button(Gui& gui, Action action, ButtonLook look) {
    const ActionInfo& info = info_of(action);
    const bool clicked =
        button(gui, button_name(action), info.icon, ImVec2(theme::tool_side, theme::tool_side) * gui.scale(), look);
    tooltip(gui, info.label, info.shortcut);
    return clicked;
}

bool menu_row(Gui& gui, std::string_view name, std::string_view text, std::string_view aside, float width) {
    const float unit = gui.scale();
    const ImFont* font = gui.font(Font::small);
    const std::string shown = fitted(gui.font(Font::text), text, width - text_size(font, aside).x - 28 * unit);
    const bool clicked = button(gui, name, shown, {width, 26 * unit}, {.align = 0});
    const Area row{ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
    paint_text(*ImGui::GetWindowDrawList(), font, {row.high.x - theme::gap * unit, row.center().y}, {1, 0.5},
               tinted(theme::faint), aside);
    if (clicked) ImGui::CloseCurrentPopup();
    return clicked;
}

bool menu_row(Gui& gui, Action action, float width) {
    const ActionInfo& info = info_of(action);
    return menu_row(gui, "menu." + button_name(action), info.label, info.shortcut, width);
}

bool text_field(Gui& gui, std::string_view name, std::string& text, float width, const char* hint) {
    const auto grow = [](ImGuiInputTextCallbackData* data) {
        auto& whole = *static_cast<std::string*>(data->UserData);
        whole.resize(static_cast<std::size_t>(data->BufTextLen));
        data->Buf = whole.data();
        return 0;
    };
    ImGui::PushID(static_cast<int>(std::hash<std::string_view>()(name)));
    ImGui::SetNextItemWidth(width);
    ImGui::InputTextWithHint("##text", hint, text.data(), text.capacity() + 1,
                             ImGuiInputTextFlags_CallbackResize | ImGuiInputTextFlags_AutoSelectAll, grow, &text);
    note_letters(text);
    ImGui::PopID();
    gui.name_item(name);
    return ImGui::IsItemDeactivated() && (gui.tapped(GLFW_KEY_ENTER) || gui.tapped(GLFW_KEY_KP_ENTER));
}

bool begin_dialog(Gui& gui, const char* name, bool& open, ImVec2 size) {
    // Two dialogs would close each other for ever, so the first of a frame has the floor.
    if (const ImGuiWindow* top = ImGui::GetTopMostPopupModal(); top != nullptr && top->Active) return false;
    if (open && !ImGui::IsPopupOpen(name)) ImGui::OpenPopup(name);
    const float unit = gui.scale();
    const ImVec2 most = gui.size() - ImVec2(2, 2) * (theme::gap * unit);
    ImGui::SetNextWindowPos(gui.size() * 0.5F, ImGuiCond_Always, {0.5, 0.5});
    ImGui::SetNextWindowSize({std::min(size.x, most.x), size.y > 0 ? std::max(std::min(size.y, most.y), 1.0F) : 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, theme::gap * unit);
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, ImVec2(20, 18) * unit);
    ImGui::PushStyleColor(ImGuiCol_PopupBg, theme::surface);
    const bool shown = ImGui::BeginPopupModal(
        name, nullptr,
        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoNav);
    ImGui::PopStyleColor();
    ImGui::PopStyleVar(2);
    if (!shown) return false;
    const bool topmost = !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId);
    if (topmost && gui.take_tap(GLFW_KEY_ESCAPE)) open = false;
    if (open) return true;
    ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return false;
}

}  // namespace wavetank
