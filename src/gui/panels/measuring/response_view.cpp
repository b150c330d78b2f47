#include <fmt/format.h>

#include <array>
#include <cmath>
#include <utility>

#include "gui/panels/measuring/response_panel.hpp"
#include "gui/panels/measuring/tab_rows.hpp"
#include "gui/panels/setting_rows.hpp"
#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"

namespace wavetank {
namespace {

/// In the order of ResponseKind.
constexpr auto response_choices = std::to_array<Segment>(
    {{"transmission", "Transmission", "The share of the power that the objects let through each screen, by frequency"},
     {"far_field", "Far field", "How strong the steady wave is far from the tank, in each direction"},
     {"power", "Power", "The net power of the steady wave through each screen"}});

/// As seen from above.
std::string_view way_of(Vec2 direction) {
    if (std::abs(direction.x) >= std::abs(direction.y)) return direction.x > 0 ? "rightwards" : "leftwards";
    return direction.y > 0 ? "upwards" : "downwards";
}

void draw_powers(Gui& gui, const Response& response, bool stale) {
    const std::string_view unit = power_unit(response.scene.tank.wave);
    const ImFont* font = gui.font(Font::text);
    const ImFont* small = gui.font(Font::small);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float width = ImGui::GetContentRegionAvail().x;
    const float height = 20 * gui.scale();
    const ImVec2 start = ImGui::GetCursorScreenPos();
    float y = start.y + height / 2;
    const auto write_row = [&](std::string_view name, const ImFont* face, ImU32 color, Vec2 across, double power) {
        paint_text(list, face, {start.x, y}, {0, 0.5}, theme::muted, fitted(face, name, 0.36F * width));
        paint_text(list, face, {start.x + 0.73F * width, y}, {1, 0.5}, stale ? theme::faint : color,
                   format_quantity(std::abs(power), unit));
        if (power != 0)
            paint_text(list, small, {start.x + 0.76F * width, y}, {0, 0.5}, theme::muted, way_of(across * power));
        y += height;
    };
    for (const ScreenPower& row : response.powers) {
        write_row(row.screen, font, theme::text, row.across, row.power);
        if (row.finer) write_row("   finer grid", small, theme::muted, row.across, *row.finer);
    }
    ImGui::Dummy({width, y - start.y - height / 2});
    gui.name_item("response.powers");
}

}  // namespace

void ResponsePanel::draw_request(Sheet& sheet) {
    // `used` is what Auto has turned out to be.
    const auto row = [&]<class T>(ParamInfo info, T asked, T used, auto put) {
        info.valid = {0, 1e30};
        info.zero_is_auto = true;
        const Value shown = Value::of(asked == T{} ? used : asked);
        const std::optional<Value> typed = sheet.properties.row(fmt::format("response.{}", info.key), info, shown,
                                                                asked == T{} ? shown : Value::of(T{}));
        if (!typed) return;
        sheet.commands.emplace_back([this, info, put, typed = *typed] {
            T value{};
            decode(typed, info, value);
            ResponseRequest request = request_;
            put(request, value);
            ask(request);
        });
    };
    const Response* made = response(request_.kind);
    const ResponseRequest used = made != nullptr ? made->request : ResponseRequest{};
    if (request_.kind != ResponseKind::transmission) {
        row({.key = "frequency",
             .label = "Frequency",
             .unit = "Hz",
             .help = "The sources are tuned to it, unless some send it already. Auto is the reference source's."},
            request_.frequency, used.frequency,
            [](ResponseRequest& request, double typed) { request.frequency = typed; });
        return;
    }
    row({.key = "band",
         .label = "Band",
         .unit = "Hz",
         .help = "The lowest and the highest frequency. Auto lies round the source's own.",
         .kind = ParamKind::pair},
        Vec2{request_.band.low, request_.band.high}, Vec2{used.band.low, used.band.high},
        [](ResponseRequest& request, Vec2 typed) {
            request.band.low = typed.x;
            request.band.high = typed.y;
        });
    row({.key = "time",
         .label = "Follow for",
         .unit = "s",
         .help = "How long the pulse is followed. Auto is until it has died away."},
        request_.band.time, 0.0, [](ResponseRequest& request, double typed) { request.band.time = typed; });
}

/// One row, so that what is under it stays in place.
void ResponsePanel::draw_state(Sheet& sheet, ResponseKind kind) {
    const Response* made = response(kind);
    if (job_.running()) {
        if (progress_row(sheet.gui, "response", checking_ ? checking_text : "Measuring…", job_.progress()))
            sheet.commands.emplace_back([this] { job_.cancel(); });
    } else if (made == nullptr || stale(kind)) {
        if (wide_button(sheet.gui, "response.measure",
                        stale(kind) ? "The scene has changed: measure again" : "Measure"))
            sheet.commands.emplace_back([this] { measure(); });
    } else if (!made->change.empty()) {
        paragraph(sheet.gui.font(Font::small), theme::text, made->change);
    } else if (finer_grid_button(sheet.gui, "response")) {
        sheet.commands.emplace_back([this] { check(); });
    }
    if (!error_.empty()) paragraph(sheet.gui.font(Font::small), theme::danger, capitalized(error_) + ".");
}

void ResponsePanel::draw_plot(Sheet& sheet, ResponseKind kind, Area area) {
    const Chart& chart = response(kind)->findings.chart;
    if (const auto how = page(kind).plot.draw(sheet.gui, area, chart))
        sheet.commands.emplace_back([this, kind, how] { export_plot(kind, *how); });
    if (!stale(kind)) return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImFont* font = sheet.gui.font(Font::text);
    constexpr std::string_view text = "Out of date";
    const ImVec2 half = text_size(font, text) * 0.5F + ImVec2(12, 5) * sheet.gui.scale();
    list.AddRectFilled(area.low, area.high + ImVec2(12 * sheet.gui.scale(), 0), theme::surface & 0x70FFFFFFU);
    list.AddRectFilled(area.center() - half, area.center() + half, theme::raised, half.y);
    paint_text(list, font, area.center(), {0.5, 0.5}, theme::warning, text);
}

void ResponsePanel::draw_response(Sheet& sheet, ResponseKind kind) {
    const Response* made = response(kind);
    if (made == nullptr) return;
    if (kind == ResponseKind::power) draw_powers(sheet.gui, *made, stale(kind));
    if (kind == ResponseKind::far_field) {
        const ImVec2 at = ImGui::GetCursorScreenPos();
        const float width = ImGui::GetContentRegionAvail().x;
        const ImVec2 size{width, width - 2 * sheet.gui.scale()};
        draw_plot(sheet, kind, {at, at + size});
        ImGui::SetCursorScreenPos(at);
        ImGui::Dummy(size);
    }
    paragraph(sheet.gui.font(Font::small), theme::muted, made->summary);
    for (const std::string& warning : made->warnings) caution(sheet, capitalized(warning) + ".");
    if (kind == ResponseKind::power &&
        wide_button(sheet.gui, "response.export", fmt::format("{}  Save the numbers", icon::download)))
        sheet.commands.emplace_back([this, kind] { export_plot(kind, Plot::Export::alone); });
}

void ResponsePanel::draw_tab(Sheet& sheet) {
    const float unit = sheet.gui.scale();
    const ImVec2 corner = ImGui::GetCursorScreenPos() + ImVec2(ImGui::GetContentRegionAvail().x, 0);
    heading(sheet.gui, "Frequency response");
    if (std::exchange(just_opened_, false)) ImGui::SetScrollHereY(0);
    if (open_) {
        const ImVec2 next = ImGui::GetCursorScreenPos();
        ImGui::SetCursorScreenPos(corner + ImVec2(-24, 6) * unit);
        if (button(sheet.gui, "response.close", icon::close, ImVec2(24, 22) * unit, {.text = theme::muted}))
            sheet.commands.emplace_back([this] { close(); });
        tooltip(sheet.gui, "Close, and forget these measurements");
        ImGui::SetCursorScreenPos(next);
    }
    const std::size_t chosen = open_ ? static_cast<std::size_t>(request_.kind) : response_choices.size();
    if (const auto picked = segments(sheet.gui, "response", response_choices, chosen, row_button_size(sheet.gui)))
        sheet.commands.emplace_back([this, kind = static_cast<ResponseKind>(*picked)] { open(kind); });
    if (!open_) return;
    const ResponseKind kind = request_.kind;
    draw_request(sheet);
    draw_state(sheet, kind);
    draw_response(sheet, kind);
}

}  // namespace wavetank
