#include "gui/panels/export/exporter.hpp"

#include <fmt/format.h>

#include <cmath>
#include <cstdio>
#include <exception>
#include <string>
#include <utility>

#include "base/tell.hpp"
#include "export/screenshot.hpp"
#include "gui/panels/bars.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "io/folders.hpp"
#include "scene/toml/save.hpp"
#include "wavetank/error.hpp"

namespace wavetank {
namespace {

constexpr float end_take_width = 96;

std::filesystem::path save_take(const Scene& take, const std::filesystem::path& folder) {
    std::filesystem::path file = new_capture(folder, ".toml");
    save_scene(take, file);
    return file;
}

}  // namespace

Exporter::Exporter(Host& host) : host_(&host), dialog_(host) {}

// The window is going, so only standard error is left to tell.
Exporter::~Exporter() {
    if (!take_) return;
    for (const std::filesystem::path& folder : {take_folder_, config_folder()}) {
        try {
            tell("saved " + save_take(take_->scene(), folder).string());
            return;
        } catch (const std::exception& error) {
            tell(fmt::format("the take was not saved: {}", error.what()));
        }
    }
}

void Exporter::started(bool another_scene) {
    turned_until_ = 0;
    if (take_) end_take();
    if (another_scene) dialog_.prefer_scene();
}

bool Exporter::act(Action action) {
    if (action != Action::take && action != Action::export_video) return false;
    if (dialog_.working()) return true;
    if (take_) {
        take_->follow(host_->session());
        end_take();
    } else if (action == Action::take) {
        start_take();
    }
    if (action == Action::export_video) dialog_.show();
    return true;
}

/// A scene file cannot hold the wave that is in the tank, so a take starts from time 0.
void Exporter::start_take() {
    host_->restart();
    host_->session().set_paused(false);
    take_folder_ = host_->capture_folder();
    take_.emplace(host_->session());
}

void Exporter::end_take() {
    host_->session().set_observer({});
    const Scene take = take_->scene();
    const std::optional<std::string> obstacle = take_->obstacle();
    take_.reset();
    dialog_.offer(take);
    if (obstacle) {
        host_->toasts().add(Toasts::Kind::error,
                            fmt::format("{} This take has ended, and has everything up to that moment.", *obstacle));
    }
    try {
        const std::filesystem::path file = save_take(take, take_folder_);
        host_->toasts().add(Toasts::Kind::success, fmt::format("Saved the take as {}", file.string()),
                            Action::export_video);
        tell("saved " + file.string());
    } catch (const Error& error) {
        host_->toasts().add(Toasts::Kind::error, fmt::format("The take is not saved yet: {}", error.what()));
        dialog_.save_take_as();
    }
}

/// It keeps pace with the wave and not with the clock, so that a recording turns as a render does.
void Exporter::move_camera() {
    Session& session = host_->session();
    const double played = session.time() - std::exchange(turned_until_, session.time());
    if (const View& now = session.scene().view; now.sway > 0 && played != 0) {
        // The phase is no setting, so the document and its history are not told.
        Scene swayed = session.scene();
        swayed.view.sway_phase += played / now.time_scale / now.sway_period;
        session.simulation().edit(std::move(swayed));
    }
    View view = session.scene().view;
    if (view.turntable == 0 || view.mode == ViewMode::flat || played <= 0) return;
    view.azimuth = std::remainder(view.azimuth + view.turntable * played / view.time_scale, 360);
    session.aim(view);
}

void Exporter::update(double /*seconds*/) {
    move_camera();
    if (take_) take_->follow(host_->session());
    if (take_ && take_->obstacle()) end_take();
    dialog_.update();
}

float Exporter::room(Slot slot) const {
    if (slot != Slot::toolbar) return 0;
    return toolbar_button_width(host_->gui(), "Export") + 2 + (take_ ? end_take_width + 2 : 0);
}

void Exporter::draw(Slot slot, Sheet& sheet) {
    if (slot == Slot::toolbar) draw_buttons(sheet);
    if (slot == Slot::look_tab) camera_rows_.draw(sheet, *host_);
    if (slot == Slot::over_tank) tank_ = sheet.area;
    if (slot != Slot::dialogs) return;
    const Area tank = std::exchange(tank_, std::nullopt).value_or(sheet.area);
    if (take_) draw_take_sign(sheet.gui, tank);
    dialog_.draw(sheet);
}

void Exporter::draw_buttons(Sheet& sheet) const {
    Gui& gui = sheet.gui;
    if (take_) {
        if (button(gui, button_name(Action::take), fmt::format("{}  End take", icon::stop),
                   ImVec2(end_take_width, theme::tool_side) * gui.scale(),
                   {.text = theme::danger, .fill = theme::raised})) {
            sheet.commands.emplace_back(Action::take);
        }
        ImGui::SameLine(0, 2 * gui.scale());
    }
    if (toolbar_button(gui, Action::export_video, "Export")) sheet.commands.emplace_back(Action::export_video);
}

void Exporter::draw_take_sign(const Gui& gui, Area tank) const {
    const float unit = gui.scale();
    ImDrawList& list = *ImGui::GetBackgroundDrawList();
    list.AddRect(tank.low + ImVec2(unit, unit), tank.high - ImVec2(unit, unit), theme::danger, 0, 0, 2 * unit);
    const auto seconds = static_cast<long>(std::fmin(take_->seconds(), 1e9));
    const std::string text = fmt::format("Take {}:{:02}", seconds / 60, seconds % 60);
    const ImFont* font = gui.font(Font::text);
    const ImVec2 size = ImVec2(200, 30) * unit;
    const ImVec2 low{tank.high.x - size.x - 12 * unit, tank.low.y + 12 * unit};
    const float y = low.y + size.y / 2;
    list.AddRectFilled(low, low + size, theme::scrim, size.y / 2);
    list.AddCircleFilled({low.x + 17 * unit, y}, 5.5F * unit, theme::danger);
    paint_figures(list, font, {low.x + 31 * unit, y}, theme::text, text);
    paint_text(list, font, {low.x + size.x - 14 * unit, y}, {1, 0.5}, theme::muted, "F8 ends it");
}

}  // namespace wavetank
