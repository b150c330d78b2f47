#include "gui/panels/export/camera_rows.hpp"

#include <fmt/format.h>

#include "gui/panels/setting_rows.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "session/camera_stops.hpp"

namespace wavetank {

void CameraRows::draw(Sheet& sheet, Host& host) {
    const View& view = sheet.model.session->scene().view;
    heading(sheet.gui, "Camera");
    setting_row(sheet, "view.fit");
    if (view.mode != ViewMode::flat) {
        setting_rows(sheet, {"view.turntable", "view.sway"});
        if (view.sway > 0) setting_row(sheet, "view.sway_period");
    }
    draw_path(sheet, host);
}

void CameraRows::draw_path(Sheet& sheet, Host& host) {
    Session& session = host.session();
    const std::optional<double> end = end_of_camera_path(session.scene(), session.script().changes);
    if (end) {
        static const ParamInfo info{.key = "glide",
                                    .label = "Next glide",
                                    .unit = "s",
                                    .help = "How long the camera takes to the next view that you add.",
                                    .valid = {0.01, 3600},
                                    .slider = {0.5, 30},
                                    .logarithmic = true};
        const Value now = Value::of(glide_seconds_);
        if (const auto wanted = sheet.properties.row("camera.glide", info, now, now))
            sheet.commands.emplace_back([this, value = *wanted] { decode(value, info, glide_seconds_); });
    }
    const auto revise = [&](std::function<void(Scene&)> edit) {
        sheet.commands.emplace_back([&session, change = std::move(edit)] {
            Scene whole = session.document();
            change(whole);
            session.edit_document(std::move(whole));
        });
    };
    const float width = ImGui::GetContentRegionAvail().x;
    const ImVec2 size{end ? (width - ImGui::GetStyle().ItemSpacing.x) / 2 : width, ImGui::GetFrameHeight()};
    if (button(sheet.gui, "camera.add", end ? "Glide to this view" : "Start a camera move here", size,
               {.fill = theme::raised})) {
        revise([view = session.scene().view, seconds = glide_seconds_](Scene& whole) {
            add_camera_stop(whole, view, seconds);
        });
    }
    tooltip(sheet.gui, "The camera glides gently through the views that you add, from the start of the scene.");
    if (!end) return;
    ImGui::SameLine();
    if (button(sheet.gui, "camera.clear", "Clear the move", size, {.fill = theme::raised})) revise(clear_camera_path);
    remark(sheet, *end == 0 ? "Now move the camera to where it should glide."
                            : fmt::format("The move lasts {:.3g} s. Start again (R) to see it.",
                                          *end / session.scene().view.time_scale));
}

}  // namespace wavetank
