#include "gui/panels/measuring/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "io/text.hpp"

namespace wavetank {
namespace {

constexpr double deepest_zoom = 1e4;

struct TipLine {
    ImU32 color;
    std::string text;
};

void show_tip(const Gui& gui, std::span<const TipLine> lines) {
    ImGui::BeginTooltip();
    for (const TipLine& line : lines) paragraph(gui.font(Font::small), line.color, line.text, 320 * gui.scale());
    ImGui::EndTooltip();
}

void show_gathered_value(const Gui& gui, const PlotFrame& frame, const Chart& chart) {
    const Gather& gather = *chart.gather;
    const ImVec2 pointer = ImGui::GetIO().MousePos;
    const double time = frame.x_at(pointer);
    const double place =
        std::lerp(gather.places.low, gather.places.high, 1.0 * (frame.area.high.y - pointer.y) / frame.area.height());
    const double value = gather.at(time, place);
    if (std::isnan(value)) return;
    const std::string where =
        fmt::format("At {} and {}", format_reading(time, frame.x.high - frame.x.low, chart.x_unit),
                    format_quantity(place, gather.unit));
    show_tip(gui, std::array{TipLine{theme::text, where}, TipLine{theme::accent, format_quantity(value, chart.unit)},
                             TipLine{theme::faint, "Wheel zooms, Shift + wheel shows fainter waves"}});
}

std::string value_text_in(const PlotFrame& frame, const Chart& chart, double value) {
    if (!frame.decibels || value <= 0) return format_quantity(value, chart.unit);
    return with_unit(format_to_within(frame.height_of(value), 0.1), frame.unit_of(chart));
}

void show_values(const Gui& gui, const PlotFrame& frame, const Chart& chart) {
    if (chart.gather) return show_gathered_value(gui, frame, chart);
    const double wanted = frame.x_at(ImGui::GetIO().MousePos);
    if (chart.x.empty() || wanted < chart.x.front() || wanted > chart.x.back()) return;
    auto n = static_cast<std::size_t>(std::ranges::lower_bound(chart.x, wanted) - chart.x.begin());
    if (n > 0 && wanted - chart.x[n - 1] < chart.x[n] - wanted) --n;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto on_line = [&](double height) {
        const ImVec2 at = frame.at(chart.x[n], height);
        return frame.polar ? at : ImVec2(std::round(at.x), at.y);
    };
    list.PushClipRect(frame.area.low, frame.area.high, true);
    list.AddLine(on_line(frame.y.low), on_line(frame.y.high), theme::faint);
    const std::string place = format_reading(chart.x[n], frame.x.high - frame.x.low, chart.x_unit);
    std::vector<TipLine> lines{{theme::text, fmt::format("At {}", place)}};
    for (const Curve& curve : chart.curves) {
        if (!std::isfinite(curve.values[n])) continue;
        const ImU32 color = curve_color(pen_of(curve));
        list.AddCircleFilled(frame.point(chart.x[n], curve.values[n]), 3.5F * gui.scale(), color);
        const std::string name =
            fitted(gui.font(Font::small), curve.predicted ? "theory" : curve.name, 160 * gui.scale());
        lines.push_back({color, fmt::format("{}{}  {}", name, curve.finer ? ", finer grid" : "",
                                            value_text_in(frame, chart, curve.values[n]))});
    }
    list.PopClipRect();
    if (!frame.polar) lines.push_back({theme::faint, "Wheel zooms, drag pans"});
    show_tip(gui, lines);
}

/// What is left of a plot's area inside its axes.
Area inner_area(Area area, const Chart& chart, float unit) {
    constexpr float title_height = 22;
    if (chart.polar)
        return {area.low + ImVec2(room_beside_polar, room_above_polar + title_height) * unit,
                area.high - ImVec2(room_beside_polar, room_above_polar) * unit};
    const float band = chart.fringes.empty() ? 0 : room_for_fringes;
    return {area.low + ImVec2(52, title_height + band) * unit,
            area.high - ImVec2(chart.gather ? room_for_color_bar : 0, room_below_chart) * unit};
}

std::string plot_title(const PlotFrame& frame, const Chart& chart) {
    std::string title = axis_title(chart.title, frame.y, frame.unit_of(chart));
    if (!chart.gather) return title;
    const Gather& gather = *chart.gather;
    return fmt::format("{} by {}", title, axis_title(lower(gather.title), gather.places, gather.unit));
}

}  // namespace

Range Plot::shown(const Chart& chart) const {
    return zoom_ ? Range{chart.origin + zoom_->low, chart.origin + zoom_->high} : chart.home;
}

Range Plot::heights(const Chart& chart) const {
    if (in_decibels(chart))
        return {levels_.high - std::clamp((levels_.high - levels_.low) / stretch_, 0.1, 300.0), levels_.high};
    const double top = top_ / stretch_;
    return {chart.two_sided ? -top : 0, top};
}

Graph Plot::graph(const Chart& chart) const {
    return {.chart = chart, .x = shown(chart), .y = heights(chart), .in_decibels = in_decibels(chart)};
}

void Plot::undo_zoom() {
    zoom_.reset();
    stretch_ = 1;
    top_ = 0;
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
        const double pivot = PlotFrame{frame, now, {}}.x_at(io.MousePos);
        if (io.KeyShift) {
            stretch_ = std::clamp(stretch_ / factor, 0.1, deepest_zoom);
        } else if (!chart.polar) {
            move_to({std::lerp(pivot, now.low, factor), std::lerp(pivot, now.high, factor)}, chart);
        }
    } else if (!chart.polar && ImGui::IsItemActive() && !ImGui::IsItemActivated() && io.MouseDelta.x != 0) {
        const double shift = -io.MouseDelta.x / frame.width() * (now.high - now.low);
        move_to({now.low + shift, now.high + shift}, chart);
    }
}

/// The scale changes seldom and by round steps, so that a change in the wave is seen as one.
void Plot::fit_height(const Chart& chart) {
    if (decibels_ && chart.decibels) return fit_levels(chart, *chart.decibels);
    const double room_for_labels = chart.labels_dots ? 1.15 : 1;
    const double wanted = room_for_labels * std::max({chart.least_top, greatest_in(chart, shown(chart)), 1e-36});
    if (wanted * 1.04 <= top_ && wanted > 0.55 * top_) return;
    const double step = round_down(wanted / 4);
    top_ = step * std::ceil(1.12 * wanted / step);
}

void Plot::fit_levels(const Chart& chart, const Decibels& scale) {
    const auto [first, end] = samples_in(chart, shown(chart));
    double least = infinity;
    for (const Curve& curve : chart.curves) {
        for (std::size_t n = first; n < end; ++n) least = std::fmin(least, curve.values[n]);
    }
    const double greatest = scale.level(std::max({chart.least_top, greatest_in(chart, shown(chart)), 1e-36}));
    if (chart.labels_dots) {
        // A live spectrum, which needs room for its labels, and an axis that does not jump about.
        const double wanted = greatest + 14;
        if (wanted > levels_.high || wanted < levels_.high - 15 || levels_.low == levels_.high)
            levels_.high = 10 * std::ceil(wanted / 10);
        levels_.low = levels_.high - scale.depth;
        return;
    }
    // A pattern's rim is at its peak, which a finer grid may just pass.
    const double top = chart.polar ? std::ceil(greatest - 0.2) : std::ceil(greatest) + 2;
    const double bottom = 10 * std::floor(std::min(scale.level(least), greatest - 10) / 10);
    levels_ = {std::max(bottom, 10 * std::round(greatest / 10) - scale.depth), top};
}

/// They end at `corner`, their top right.
std::optional<Plot::Export> Plot::draw_buttons(Gui& gui, const Chart& chart, ImVec2 corner) {
    const ImVec2 size = ImVec2(24, 20) * gui.scale();
    const auto next = [&](std::string_view ending, std::string_view symbol, bool on = false) {
        corner.x -= size.x;
        ImGui::SetCursorScreenPos(corner);
        return button(gui, fmt::format("plot.{}.{}", chart.key, ending), symbol, size,
                      {.text = on ? theme::accent : theme::muted, .fill = on ? theme::raised : 0, .font = Font::small});
    };
    std::optional<Export> wanted;
    if (next("export", icon::download)) wanted = Export::alone;
    tooltip(gui, "Save this graph", "As a picture on white (PNG or SVG), or as numbers (CSV)");
    if (next("export_with_tank", icon::picture)) wanted = Export::with_tank;
    tooltip(gui, "Save this graph under a picture of the tank", "For a worksheet, as PNG or SVG");
    if (chart.decibels) {
        if (next("decibels", "dB", decibels_)) {
            decibels_ = !decibels_;
            stretch_ = 1;
        }
        tooltip(gui, decibels_ ? "Back to a linear axis" : "Show it in decibels");
    }
    if (!zoom_ && stretch_ == 1) return wanted;
    if (next("fit", icon::expand)) undo_zoom();
    tooltip(gui, "Undo the zoom", "Double-click the plot");
    return wanted;
}

std::optional<Plot::Export> Plot::draw(Gui& gui, Area area, const Chart& chart) {
    const float unit = gui.scale();
    const Area inner = inner_area(area, chart, unit);
    if (inner.width() < 40 * unit || inner.height() < 16 * unit) return std::nullopt;
    const std::string name = "plot." + chart.key;
    ImGui::SetCursorScreenPos(inner.low);
    ImGui::InvisibleButton(name.c_str(), {inner.width(), inner.height()});
    gui.name_item(name);
    take_input(inner, chart);
    const bool hovered = ImGui::IsItemHovered();
    if (hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) undo_zoom();
    const Area head = chart.polar ? area : Area{{inner.low.x, area.low.y}, inner.high};
    const std::optional<Export> wanted = draw_buttons(gui, chart, {head.high.x, head.low.y});

    fit_height(chart);
    const PlotFrame frame{inner, shown(chart), heights(chart), decibels_ ? chart.decibels : std::nullopt, chart.polar};
    if (chart.gather && !texture_) texture_.emplace("gather");
    ListPlotter plotter(gui, *ImGui::GetWindowDrawList(), texture_ ? &*texture_ : nullptr);
    paint_chart(plotter, frame, chart, Ground::window);
    const float buttons = (chart.decibels ? 98.0F : 74.0F) * unit;
    plotter.text(Font::small, {head.low.x, head.low.y + 10 * unit}, {0, 0.5}, theme::muted,
                 fitted(gui.font(Font::small), plot_title(frame, chart), head.width() - buttons));
    if (hovered) show_values(gui, frame, chart);
    return wanted;
}

}  // namespace wavetank
