#include "gui/panels/measuring/plot.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "gui/widgets/format.hpp"
#include "gui/widgets/overlays/fringes.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"
#include "gui/widgets/widgets.hpp"
#include "scene/units.hpp"

namespace wavetank {
namespace {

constexpr double deepest_zoom = 1e4;

/// Where a chart's values lie in the window.
struct PlotFrame {
    Area area;
    Range x;
    Range y;

    [[nodiscard]] ImVec2 at(double across, double up) const {
        // Far outside the frame is as good as anywhere outside it, and keeps lines short.
        const auto share = [](double value, Range range, double beyond) {
            return static_cast<float>(std::clamp((value - range.low) / (range.high - range.low), -beyond, 1 + beyond));
        };
        return {area.low.x + area.width() * share(across, x, 10), area.high.y - area.height() * share(up, y, 10)};
    }
    [[nodiscard]] double x_at(float pixel) const {
        return std::lerp(x.low, x.high, 1.0 * (pixel - area.low.x) / area.width());
    }
};

/// The first and one past the last of the samples that are in a range, or next to it.
std::pair<std::size_t, std::size_t> samples_in(const Chart& chart, Range range) {
    const auto first = static_cast<std::size_t>(std::ranges::lower_bound(chart.x, range.low) - chart.x.begin());
    const auto end = static_cast<std::size_t>(std::ranges::upper_bound(chart.x, range.high) - chart.x.begin());
    return {first > 0 ? first - 1 : 0, std::min(end + 1, chart.x.size())};
}

PrefixedUnit axis_unit(Range range, std::string_view unit) {
    return prefixed_unit(std::max(std::abs(range.low), std::abs(range.high)), unit);
}

/// Calls `visit(value, label)` for round values in a range, at most `most` of them. Labels count in `size`s.
template <class Visit>
void for_each_tick(Range range, double size, double most, Visit visit) {
    const double least = (range.high - range.low) / std::max(most, 2.0);
    if (!std::isnormal(least)) return;
    double step = round_down(least);
    if (step < least) step = round_down(2.6 * step);
    const double first = std::ceil(range.low / step - 1e-9);
    for (int n = 0; n <= most + 1 && (first + n) * step <= range.high + 1e-9 * step; ++n) {
        const double value = (first + n) * step;
        visit(value, first + n == 0 ? std::string("0") : format_to_within(value / size, step / size));
    }
}

void paint_axes(const Gui& gui, const PlotFrame& frame, const Chart& chart) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const float unit = gui.scale();
    const ImFont* font = gui.font(Font::small);
    const Area area = frame.area;
    list.AddRectFilled(area.low, area.high, IM_COL32(19, 21, 25, 255), 3 * unit);
    const PrefixedUnit across = axis_unit(frame.x, chart.x_unit);
    for_each_tick(frame.y, axis_unit(frame.y, chart.unit).size, area.height() / (20 * unit),
                  [&](double value, const std::string& label) {
                      const float y = std::round(frame.at(0, value).y);
                      list.AddLine({area.low.x, y}, {area.high.x, y}, value == 0 ? theme::pressed : theme::raised);
                      paint_text(list, font, {area.low.x - 6 * unit, y}, {1, 0.5}, theme::faint, label);
                  });
    const float baseline = area.high.y + 3 * unit;
    const std::string name = fmt::format("{} ({})", chart.x_symbol, across.name);
    const float taken = paint_text(list, font, {area.high.x, baseline}, {1, 0}, theme::muted, name);
    float free_from = 0;
    for_each_tick(frame.x, across.size, area.width() / (48 * unit), [&](double value, const std::string& label) {
        const float x = std::round(frame.at(value, 0).x);
        list.AddLine({x, area.low.y}, {x, area.high.y}, theme::raised);
        const float half = text_size(font, label).x / 2;
        if (x - half < free_from || x + half + 6 * unit > area.high.x - taken) return;
        free_from = x + half + 4 * unit;
        paint_text(list, font, {x, baseline}, {0.5, 0}, theme::faint, label);
    });
}

/// With several samples to a pixel, a line through them would flicker, so each column shows their whole spread.
void paint_band(const PlotFrame& frame, std::span<const ImVec2> points, ImU32 color, float unit) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    float column = std::floor(points[0].x);
    float top = points[0].y;
    float bottom = top;
    for (const ImVec2& point : points) {
        top = std::min(top, point.y);
        bottom = std::max(bottom, point.y);
        if (point.x < column + 1 && &point != &points.back()) continue;
        if (column >= frame.area.low.x - 1)
            list.AddRectFilled({column, top - 0.6F * unit}, {column + 1, bottom + 0.6F * unit}, color);
        column = std::floor(point.x);
        top = bottom = point.y;
    }
}

void paint_curve(const PlotFrame& frame, const Chart& chart, const Curve& curve, float unit) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto [first, end] = samples_in(chart, frame.x);
    const ImU32 color = curve_color(curve.color, curve.predicted);
    std::vector<ImVec2> points;
    for (std::size_t n = first; n <= end; ++n) {
        if (n < end && std::isfinite(curve.values[n])) {
            points.push_back(frame.at(chart.x[n], curve.values[n]));
            continue;
        }
        if (points.size() < 2) {
            // A lone value makes no line.
        } else if (static_cast<float>(points.size()) > 4 * (points.back().x - points[0].x)) {
            paint_band(frame, points, curve.predicted ? color & 0x60FFFFFFU : color, unit);
        } else if (curve.predicted) {
            paint_dashes(list, points, color, 1.4F * unit);
        } else {
            list.AddPolyline(points.data(), static_cast<int>(points.size()), color, 0, 1.7F * unit);
        }
        points.clear();
    }
}

void paint_content(const PlotFrame& frame, const Chart& chart, float unit) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const Area area = frame.area;
    list.PushClipRect(area.low, {area.high.x, area.high.y + unit}, true);
    const ImU32 theory = curve_color(0, true);
    for (const double mark : chart.marks) {
        const float x = std::round(frame.at(mark, 0).x);
        paint_dashes(list, std::array{ImVec2(x, area.low.y), ImVec2(x, area.high.y)}, theory & 0x70FFFFFFU, unit);
        list.AddTriangleFilled({x - 4 * unit, area.low.y}, {x + 4 * unit, area.low.y}, {x, area.low.y + 6 * unit},
                               theory);
    }
    for (const Curve& curve : chart.curves) paint_curve(frame, chart, curve, unit);
    for (const Peak& dot : chart.dots) list.AddCircleFilled(frame.at(dot.place, dot.height), 2.6F * unit, theme::text);
    list.PopClipRect();
}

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
    paragraph(font, theme::text, fmt::format("{} = {}", chart.x_symbol, place), width);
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

ImU32 curve_color(std::size_t number, bool predicted) {
    // Amber is kept for theory.
    constexpr std::array<ImU32, curve_colors> colors{theme::accent,
                                                     IM_COL32(244, 126, 150, 255),
                                                     IM_COL32(112, 214, 160, 255),
                                                     IM_COL32(180, 150, 250, 255),
                                                     IM_COL32(214, 220, 228, 255),
                                                     IM_COL32(200, 220, 100, 255)};
    return predicted ? theme::warning : colors.at(number % curve_colors);
}

void paint_dashes(ImDrawList& list, std::span<const ImVec2> points, ImU32 color, float thickness) {
    const float dash = 4 * thickness;
    const float gap = 2.5F * thickness;
    int dashes_left = 4000;  // a wild formula could ask for more vertices than a draw list holds
    float left = dash;
    bool down = true;
    list.PathLineTo(points[0]);
    for (std::size_t n = 1; n < points.size() && dashes_left > 0; ++n) {
        const ImVec2 step = points[n] - points[n - 1];
        const float whole = std::hypot(step.x, step.y);
        float done = 0;
        while (whole - done > left) {
            done += left;
            list.PathLineTo(points[n - 1] + step * (done / whole));
            if (down) list.PathStroke(color, 0, thickness);
            dashes_left -= down ? 1 : 0;
            down = !down;
            left = down ? dash : gap;
        }
        left -= whole - done;
        if (down) list.PathLineTo(points[n]);
    }
    list.PathStroke(color, 0, thickness);
}

Range Plot::shown(const Chart& chart) const {
    return zoom_ ? Range{chart.origin + zoom_->low, chart.origin + zoom_->high} : chart.home;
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
    const auto [first, end] = samples_in(chart, shown(chart));
    double wanted = std::max(chart.least_top, 1e-36);
    for (const Curve& curve : chart.curves) {
        for (std::size_t n = first; n < end; ++n) {
            if (std::abs(curve.values[n]) < 1e36) wanted = std::max(wanted, std::abs(curve.values[n]));
        }
    }
    if (wanted * 1.04 <= top_ && wanted > 0.55 * top_) return;
    const double step = round_down(wanted / 4);
    top_ = step * std::ceil(1.12 * wanted / step);
}

bool Plot::draw(Gui& gui, Area area, const Chart& chart) {
    const float unit = gui.scale();
    const float band = chart.fringes.empty() ? 0 : 26;
    const Area inner{area.low + ImVec2(52, 22 + band) * unit, area.high - ImVec2(0, 22) * unit};
    if (inner.width() < 40 * unit || inner.height() < 16 * unit) return false;
    const std::string name = "plot." + chart.key;
    ImGui::SetCursorScreenPos(inner.low);
    ImGui::InvisibleButton(name.c_str(), {inner.width(), inner.height()});
    gui.name_item(name);
    take_input(inner, chart);
    const bool hovered = ImGui::IsItemHovered();
    bool fit = hovered && ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);

    fit_height(chart);
    const double top = top_ / stretch_;
    const PlotFrame frame{inner, shown(chart), {chart.two_sided ? -top : 0, top}};
    paint_axes(gui, frame, chart);
    paint_content(frame, chart, unit);
    ImDrawList& list = *ImGui::GetWindowDrawList();
    // Deeper in, its ends would be cut short by PlotFrame::at().
    if (!chart.fringes.empty() && 10 * (frame.x.high - frame.x.low) >= chart.x.back() - chart.x.front()) {
        const float y = inner.low.y - (band / 2 + 1) * unit;
        list.PushClipRect({inner.low.x, area.low.y}, inner.high, true);
        paint_fringes(list, {frame.at(chart.x.front(), 0).x, y}, {frame.at(chart.x.back(), 0).x, y},
                      {0, (band / 2 - 2) * unit}, chart.fringes);
        list.PopClipRect();
    }
    const ImFont* font = gui.font(Font::small);
    const std::string title = fitted(font, fmt::format("{} ({})", chart.title, axis_unit(frame.y, chart.unit).name),
                                     inner.width() - 50 * unit);
    paint_text(list, font, {inner.low.x, area.low.y + 10 * unit}, {0, 0.5}, theme::muted, title);
    paint_text(list, font, inner.center(), {0.5, 0.5}, theme::faint, fitted(font, chart.note, inner.width()));
    if (hovered) show_values(gui, frame, chart);

    const ImVec2 size = ImVec2(24, 20) * unit;
    const ButtonLook look{.text = theme::muted, .font = Font::small};
    if (zoom_ || stretch_ != 1) {
        ImGui::SetCursorScreenPos({inner.high.x - 2 * size.x, area.low.y});
        fit = button(gui, name + ".fit", icon::expand, size, look) || fit;
        tooltip(gui, "Undo the zoom", "Double-click the plot");
    }
    if (fit) *this = {};
    ImGui::SetCursorScreenPos({inner.high.x - size.x, area.low.y});
    const bool exports = button(gui, name + ".export", icon::download, size, look);
    tooltip(gui, "Export this plot as CSV");
    return exports;
}

}  // namespace wavetank
