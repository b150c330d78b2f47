#include "gui/panels/measuring/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"

namespace wavetank {
namespace {

constexpr double deepest_zoom = 1e4;

void show_values(const Gui& gui, const PlotFrame& frame, const Chart& chart) {
    const double wanted = frame.x_at(ImGui::GetIO().MousePos.x);
    if (chart.x.empty() || wanted < chart.x.front() || wanted > chart.x.back()) return;
    auto n = static_cast<std::size_t>(std::ranges::lower_bound(chart.x, wanted) - chart.x.begin());
    if (n > 0 && wanted - chart.x[n - 1] < chart.x[n] - wanted) --n;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float x = std::round(frame.at(chart.x[n], 0).x);
    list.PushClipRect(frame.area.low, frame.area.high, true);
    list.AddLine({x, frame.area.low.y}, {x, frame.area.high.y}, theme::faint);
    ImGui::BeginTooltip();
    ImFont* font = gui.font(Font::small);
    const float width = 320 * gui.scale();
    const std::string place = format_reading(chart.x[n], frame.x.high - frame.x.low, chart.x_unit);
    paragraph(font, theme::text, fmt::format("At {}", place), width);
    for (const Curve& curve : chart.curves) {
        if (!std::isfinite(curve.values[n])) continue;
        const ImU32 color = curve_color(curve.color, curve.predicted);
        list.AddCircleFilled(frame.at(chart.x[n], curve.values[n]), 3.5F * gui.scale(), color);
        const std::string value = format_quantity(curve.values[n], chart.unit);
        paragraph(font, color,
                  fmt::format("{}  {}", fitted(font, curve.predicted ? "theory" : curve.name, width / 2), value),
                  width);
    }
    paragraph(font, theme::faint, "Wheel zooms, drag pans", width);
    ImGui::EndTooltip();
    list.PopClipRect();
}

}  // namespace

Range Plot::shown(const Chart& chart) const {
    return zoom_ ? Range{chart.origin + zoom_->low, chart.origin + zoom_->high} : chart.home;
}

Range Plot::heights(const Chart& chart) const {
    const double top = top_ / stretch_;
    return {chart.two_sided ? -top : 0, top};
}

void Plot::move_to(Range wanted, const Chart& chart) {
    const double span = std::min(wanted.high - wanted.low, chart.limits.high - chart.limits.low);
    if (span < (chart.home.high - chart.home.low) / deepest_zoom) return;
    const double low = std::max(std::min(wanted.low, chart.limits.high - span), chart.limits.low);
    zoom_ = {low - chart.origin, low + span - chart.origin};
}

void Plot::take_input(Area frame, const Chart& chart) {
    const ImGuiIO& io = ImGui::GetIO();
    const Range now = shown(chart);
    if (ImGui::IsItemHovered() && io.MouseWheel != 0) {
        const double factor = std::pow(0.8, io.MouseWheel);
        const double pivot = PlotFrame{frame, now, {}}.x_at(io.MousePos.x);
        if (io.KeyShift) {
            stretch_ = std::clamp(stretch_ / factor, 0.1, deepest_zoom);
        } else {
            move_to({std::lerp(pivot, now.low, factor), std::lerp(pivot, now.high, factor)}, chart);
        }
    } else if (ImGui::IsItemActive() && !ImGui::IsItemActivated() && io.MouseDelta.x != 0) {
        const double shift = -io.MouseDelta.x / frame.width() * (now.high - now.low);
        move_to({now.low + shift, now.high + shift}, chart);
    }
}

/// The scale changes seldom and by round steps, so that a change in the wave is seen as one.
void Plot::fit_height(const Chart& chart) {
    const double room_for_labels = chart.labels_dots ? 1.15 : 1;
    const double wanted = room_for_labels * std::max({chart.least_top, greatest_in(chart, shown(chart)), 1e-36});
    if (wanted * 1.04 <= top_ && wanted > 0.55 * top_) return;
    const double step = round_down(wanted / 4);
    top_ = step * std::ceil(1.12 * wanted / step);
}

/// They end at `corner`, their top right.
std::optional<Plot::Export> Plot::draw_buttons(Gui& gui, const std::string& name, ImVec2 corner) {
    const ImVec2 size = ImVec2(24, 20) * gui.scale();
    const auto next = [&](std::string_view ending, std::string_view symbol) {
        corner.x -= size.x;
        ImGui::SetCursorScreenPos(corner);
        return button(gui, fmt::format("{}.{}", name, ending), symbol, size,
                      {.text = theme::muted, .font = Font::small});
    };
    std::optional<Export> wanted;
    if (next("export", icon::download)) wanted = Export::alone;
    tooltip(gui, "Save this graph", "As a picture on white (PNG or SVG), or as numbers (CSV)");
    if (next("export_with_tank", icon::picture)) wanted = Export::with_tank;
    tooltip(gui, "Save this graph under a picture of the tank", "For a worksheet, as PNG or SVG");
    if (!zoom_ && stretch_ == 1) return wanted;
    if (next("fit", icon::expand)) *this = {};
    tooltip(gui, "Undo the zoom", "Double-click the plot");
    return wanted;
}

std::optional<Plot::Export> Plot::draw(Gui& gui, Area area, const Chart& chart) {
    const float unit = gui.scale();
    const float band = chart.fringes.empty() ? 0 : room_for_fringes;
    const Area inner{area.low + ImVec2(52, 22 + band) * unit, area.high - ImVec2(0, room_below_chart) * unit};
    if (inner.width() < 40 * unit || inner.height() < 16 * unit) return std::nullopt;
    const std::string name = "plot." + chart.key;
    ImGui::SetCursorScreenPos(inner.low);
    ImGui::InvisibleButton(name.c_str(), {inner.width(), inner.height()});
    gui.name_item(name);
    take_input(inner, chart);
    const bool hovered = ImGui::IsItemHovered();
    if (hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) *this = {};
    const std::optional<Export> wanted = draw_buttons(gui, name, {inner.high.x, area.low.y});

    fit_height(chart);
    const PlotFrame frame{inner, shown(chart), heights(chart)};
    ListPlotter plotter(gui, *ImGui::GetWindowDrawList());
    paint_chart(plotter, frame, chart, Ground::window);
    plotter.text(
        Font::small, {inner.low.x, area.low.y + 10 * unit}, {0, 0.5}, theme::muted,
        fitted(gui.font(Font::small), axis_title(chart.title, frame.y, chart.unit), inner.width() - 74 * unit));
    if (hovered) show_values(gui, frame, chart);
    return wanted;
}

}  // namespace wavetank
