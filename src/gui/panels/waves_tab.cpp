#include <fmt/format.h>

#include "gui/panels/setting_rows.hpp"
#include "gui/panels/tabs.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "scene/schema/schema.hpp"

namespace wavetank {

void draw_waves_tab(Sheet& sheet) {
    constexpr std::size_t most_sources_listed = 8;
    const Scene& scene = sheet.model.session->scene();
    paragraph(sheet.gui.font(Font::small), theme::muted, scene.description);
    if (!scene.sliders.empty()) heading(sheet.gui, "Try");
    pinned_rows(sheet);
    heading(sheet.gui, "Whole tank");
    setting_rows(sheet, {"tank.speed", "tank.damping", "view.time_scale"});
    for (std::size_t n = 0; n < std::min(scene.sources.size(), most_sources_listed); ++n) {
        const Source& source = scene.sources[n];
        heading(sheet.gui, fmt::format("Source: {}", source.name));
        for (const char* key : {"frequency", "amplitude"}) {
            if (!schema<Source>().find(key)->applies(source)) continue;
            setting_row(sheet, fmt::format("source.{}.{}", source.name, key));
        }
    }
    heading(sheet.gui, "Poke");
    field_rows(sheet, finger_schema(), {"radius", "strength"}, sheet.model.finger,
               Finger::suiting(sheet.model.session->original()));
    heading(sheet.gui, "Rain");
    setting_row(sheet, "rain.rate");
    ImGui::BeginDisabled(scene.rain.rate == 0);
    setting_rows(sheet, {"rain.radius", "rain.amplitude"});
    ImGui::EndDisabled();
}

}  // namespace wavetank
