#include "gui/panels/drawing/text_rows.hpp"

#include <GLFW/glfw3.h>
#include <fmt/format.h>

#include "gui/panels/setting_rows.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "io/text.hpp"
#include "io/typeface.hpp"
#include "session/text_items.hpp"

namespace wavetank {
namespace {

constexpr std::string_view built_in_font = "Built in";
constexpr float font_row = 26;
constexpr float fonts_in_view = 9.5;

std::vector<std::string_view> families_matching(std::string_view search) {
    const std::string wanted = lower(trim(search));
    std::vector<std::string_view> families;
    if (wanted.empty()) families.emplace_back();
    for (const std::string& family : font_families()) {
        if (lower(family).find(wanted) != std::string::npos) families.emplace_back(family);
    }
    return families;
}

/// Returns the family that is clicked.
std::optional<std::string_view> draw_font_list(Gui& gui, const std::string& name,
                                               std::span<const std::string_view> families, std::string_view chosen,
                                               float width) {
    const float row = std::round(font_row * gui.scale());
    std::optional<std::string_view> clicked;
    ImGui::BeginChild("fonts", {width, row * fonts_in_view}, false, ImGuiWindowFlags_NoNav);
    ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, {0, 0});
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(families.size()), row);
    while (clipper.Step()) {
        for (int n = clipper.DisplayStart; n < clipper.DisplayEnd; ++n) {
            const std::string_view family = families[n];
            const std::string_view shown = family.empty() ? built_in_font : family;
            const float room = ImGui::GetContentRegionAvail().x;
            if (button(gui, fmt::format("{}.{}", name, shown), fitted(gui.font(Font::text), shown, room - row / 2),
                       {room, row}, {.text = family == chosen ? theme::accent : theme::text, .align = 0})) {
                clicked = family;
            }
        }
    }
    ImGui::PopStyleVar();
    ImGui::EndChild();
    return clicked;
}

}  // namespace

void draw_role_row(Sheet& sheet, Host& host, Editor& editor, const Item& item) {
    const std::optional<Role> role = role_of(item);
    if (!role) return;
    constexpr std::array<Segment, 3> roles{{{"object", "Object", "A wall or a medium, which waves run into"},
                                            {"source", "Source", "Sends waves from its outline"},
                                            {"stamp", "Stamp", "Is pressed into the surface, and dissolves"}}};
    const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()};
    if (const auto picked = segments(sheet.gui, "role", roles, static_cast<std::size_t>(*role), size)) {
        sheet.commands.emplace_back([&host, &editor, id = id_of(item), wanted = static_cast<Role>(*picked)] {
            recast(id, wanted, editor, host.session());
        });
    }
    if (role != Role::stamp) return;
    remark(sheet, "It is pressed at its start, and by Fire (X). The colour map gives it its colour.");
    if (button(sheet.gui, "role.reveal", "Make it a reveal", size, {.fill = theme::raised})) {
        sheet.commands.emplace_back([&host, stamp = std::get<Source>(item)] {
            Scene whole = host.session().document();
            add_reveal(whole, stamp);
            host.session().edit_document(std::move(whole));
            host.restart();
            host.session().set_paused(false);
        });
    }
    tooltip(sheet.gui, "Three seconds after it is pressed, it rises from its ripples as a glowing object, and stays.");
}

std::optional<Value> FontPicker::row(Sheet& sheet, const std::string& name, const ParamInfo& info,
                                     const std::string& family) {
    Gui& gui = sheet.gui;
    ImGui::PushID("font");
    const bool reset = sheet.properties.label(name, info, !family.empty());
    std::optional<std::string_view> picked = reset ? std::optional<std::string_view>("") : std::nullopt;
    const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()};
    if (begin_dropdown(gui, name, family.empty() ? built_in_font : family, size, {.fill = theme::raised})) {
        const float width = 250 * gui.scale();
        if (ImGui::IsWindowAppearing()) {
            search_.clear();
            focus_next_field();
        }
        const bool entered = text_field(gui, name + ".search", search_, width, "Search");
        const std::vector<std::string_view> families = families_matching(search_);
        // A click leaves the list open, so that one font after another can be tried in the tank.
        picked = draw_font_list(gui, name, families, family, width);
        if (entered && !search_.empty() && !families.empty()) picked = families.front();
        if (entered || gui.take_tap(GLFW_KEY_ESCAPE)) ImGui::CloseCurrentPopup();
        ImGui::EndPopup();
    }
    ImGui::PopID();
    return picked ? std::optional(Value::of(std::string(*picked))) : std::nullopt;
}

}  // namespace wavetank
