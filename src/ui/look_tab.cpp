#include "ui/setting_rows.hpp"
#include "ui/tabs.hpp"
#include "ui/widgets.hpp"

namespace wavetank {

void draw_look_tab(Sheet& sheet) {
    const ViewMode mode = sheet.model.session->scene().view.mode;
    heading(sheet.gui, "Waves");
    setting_rows(sheet, {"view.colormap", "view.range"});
    if (mode != ViewMode::flat) {
        setting_rows(sheet, {"view.height_scale", "view.shadows", "view.turntable"});
        if (mode == ViewMode::cubes) setting_row(sheet, "view.cubes");
        heading(sheet.gui, "Material");
        setting_rows(sheet, {"view.color", "view.colormap_mix", "view.smoothness", "view.metalness"});
    }
    heading(sheet.gui, "Window");
    field_rows(sheet, preferences_schema(), {"quality", "overlays"}, *sheet.model.preferences, {});
    heading(sheet.gui, "Capture");
    field_rows(sheet, preferences_schema(), {"capture_panels"}, *sheet.model.preferences, {});
    remark(sheet, "Saved in " + sheet.model.capture_folder);
}

}  // namespace wavetank
