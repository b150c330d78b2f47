#include <fmt/format.h>

#include <algorithm>
#include <span>
#include <string>
#include <string_view>

#include "gui/panels/setting_rows.hpp"
#include "gui/panels/tabs.hpp"
#include "gui/panels/wording.hpp"
#include "gui/widgets/format.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "render/cube_count.hpp"
#include "scene/schema/schema.hpp"

namespace wavetank {
namespace {

/// A button for each look. Choosing the same one again takes back what has been changed since.
void look_buttons(Sheet& sheet, Look chosen) {
    constexpr std::size_t columns = 3;
    const std::span<const std::string_view> looks = schema<View>().find("look")->info.choices;
    const float gaps = ImGui::GetStyle().ItemSpacing.x * (columns - 1);
    const ImVec2 size{(ImGui::GetContentRegionAvail().x - gaps) / columns, ImGui::GetFrameHeight()};
    for (std::size_t n = 0; n < looks.size(); ++n) {
        const std::string name(looks[n]);
        if (static_cast<Look>(n) != chosen && !is_offered(name, sheet.model.session->scene().tank.wave)) continue;
        const ButtonLook style{.text = static_cast<Look>(n) == chosen ? theme::accent : theme::text,
                               .fill = theme::raised};
        if (n % columns != 0) ImGui::SameLine();
        if (button(sheet.gui, "view.look." + name, capitalized(name), size, style)) {
            sheet.commands.emplace_back(SetSetting{"view.look", Value::of(name)});
        }
    }
}

void water_rows(Sheet& sheet) {
    heading(sheet.gui, "Waves");
    setting_rows(sheet, {"view.range", "view.height_scale"});
    heading(sheet.gui, "Water");
    setting_rows(sheet,
                 {"view.color", "view.water_depth", "view.smoothness", "view.metalness", "view.floor", "view.picture"});
}

/// A count of 0 is a switch of its own, as it lies at no end of the slider.
void cube_rows(Sheet& sheet) {
    const Session& session = *sheet.model.session;
    const Scene& scene = session.scene();
    const ParamInfo fit{.label = "Fit cubes",
                        .help = "Uses enough cubes to show the waves, or as many as this computer draws smoothly.",
                        .kind = ParamKind::flag};
    if (const auto fitted = sheet.properties.row("view.cubes.fit", fit, Value::of(scene.view.cubes == 0),
                                                 Value::of(session.baseline().view.cubes == 0))) {
        const double count = fitted->number != 0 ? 0 : cube_count(scene, Quality::best());
        sheet.commands.emplace_back(SetSetting{"view.cubes", Value::of(count)});
    }
    if (scene.view.cubes > 0) setting_row(sheet, "view.cubes");
    if (!scene.objects.empty()) setting_row(sheet, "view.cube_objects");
}

void lens_rows(Sheet& sheet, const View& view) {
    heading(sheet.gui, "Lens");
    setting_row(sheet, "view.bloom");
    const bool solid = view.mode != ViewMode::flat;
    if (solid) setting_row(sheet, "view.blur");
    if (solid && view.blur > 0) setting_row(sheet, "view.focus");
    if (view.bloom > 0 || (solid && view.blur > 0))
        remark(sheet, "On a slow computer, set Quality to Best to see this. Exports always show it.");
}

void solid_rows(Sheet& sheet, ViewMode mode) {
    heading(sheet.gui, "Waves");
    setting_rows(sheet, {"view.colormap", "view.range", "view.height_scale"});
    if (mode == ViewMode::cubes) cube_rows(sheet);
    heading(sheet.gui, "Material");
    setting_rows(sheet, {"view.color", "view.colormap_mix", "view.smoothness", "view.metalness", "view.picture"});
}

void look_at_horizon(Commands& commands) {
    commands.emplace_back(SetSetting{"view.elevation", Value::of(10.0)});
    commands.emplace_back(SetSetting{"view.perspective", Value::of(3.5)});
    commands.emplace_back(SetSetting{"view.zoom", Value::of(1.3)});
}

/// What is round the tank, in the views that can run to the horizon.
void scenery_rows(Sheet& sheet, const Scene& scene) {
    const View& view = scene.view;
    if ((view.mode != ViewMode::water && view.mode != ViewMode::mesh) || view.display != Display::displacement) return;
    heading(sheet.gui, "Outdoors");
    const std::size_t earlier_commands = sheet.commands.size();
    if (view.panorama.file.empty()) setting_row(sheet, "view.scenery");
    // From above, the scenery that has just been chosen would be out of sight.
    if (!view.is_outdoors() && sheet.commands.size() > earlier_commands) look_at_horizon(sheet.commands);
    if (view.panorama.file.empty() && view.is_outdoors()) setting_row(sheet, "view.clouds");
    setting_row(sheet, "view.panorama");
    if (!view.is_outdoors()) return;
    const ImVec2 size{ImGui::GetContentRegionAvail().x, ImGui::GetFrameHeight()};
    if (std::ranges::count(scene.tank.edges.all(), Edge::absorbing) > 0) {
        if (button(sheet.gui, "view.wrap", "Carry the waves to the horizon", size, {.fill = theme::raised}))
            sheet.commands.emplace_back(SetSetting{"tank.edges", Value::of(std::string("periodic"))});
        tooltip(sheet.gui, "Makes the tank's edges wrap round. Beyond an absorbing edge the water is calm.");
    }
    setting_rows(sheet, {"view.sky_turn", "view.elevation", "view.perspective"});
    if (button(sheet.gui, "view.horizon", "Look at the horizon", size, {.fill = theme::raised}))
        look_at_horizon(sheet.commands);
}

}  // namespace

void draw_look_tab(Sheet& sheet, std::span<Part* const> parts) {
    const View& view = sheet.model.session->scene().view;
    heading(sheet.gui, "Look");
    look_buttons(sheet, view.look);
    if (view.mode == ViewMode::flat) {
        heading(sheet.gui, "Waves");
        setting_rows(sheet, {"view.colormap", "view.range", "view.contours", "view.background"});
    } else {
        if (view.mode == ViewMode::water && view.display == Display::displacement) {
            water_rows(sheet);
        } else {
            solid_rows(sheet, view.mode);
        }
        scenery_rows(sheet, sheet.model.session->scene());
        heading(sheet.gui, "Setting");
        setting_rows(sheet, {"view.light", "view.shadows", "view.background"});
    }
    lens_rows(sheet, view);
    draw_slot(parts, Slot::look_tab, sheet);
    heading(sheet.gui, "Window");
    field_rows(sheet, preferences_schema(), {"quality", "overlays", "rewind_memory"}, *sheet.model.preferences, {});
    heading(sheet.gui, "Capture");
    field_rows(sheet, preferences_schema(), {"capture_panels"}, *sheet.model.preferences, {});
    remark(sheet, fmt::format("Saved in {}", sheet.model.capture_folder));
}

}  // namespace wavetank
