#include "gui/panels/measuring/chart_paint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "gui/panels/measuring/peak_labels.hpp"
#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"
#include "gui/widgets/theme.hpp"

namespace wavetank {
namespace {

struct ChartInks {
    ImU32 ground;
    ImU32 grid;
    ImU32 zero;
    ImU32 ticks;
    ImU32 titles;
    ImU32 peaks;
    ImU32 earlier;
};

constexpr ImU32 grey_ink(unsigned level) {
    return IM_COL32(level, level, level, 255);
}

constexpr ChartInks window_inks{
    IM_COL32(19, 21, 25, 255), theme::raised, theme::pressed, theme::faint, theme::muted, theme::text, theme::muted};
constexpr ChartInks paper_inks{grey_ink(255), grey_ink(222), grey_ink(150), grey_ink(0),
                               grey_ink(0),   grey_ink(0),   grey_ink(130)};

constexpr std::array theory_dashes{4.0F, 2.5F};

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

class ChartPainter {
public:
    ChartPainter(Plotter& plotter, const PlotFrame& frame, const Chart& chart, Ground ground)
        : plotter_(plotter),
          frame_(frame),
          area_(frame.area),
          chart_(chart),
          ground_(ground),
          inks_(ground == Ground::paper ? paper_inks : window_inks),
          unit_(plotter.gui().scale()),
          labels_(plotter, frame.area) {}

    void paint() {
        plotter_.box(area_, inks_.ground);
        upright_axis();
        level_axis();
        plotter_.clip({area_.low, {area_.high.x, area_.high.y + unit_}});
        marks();
        if (chart_.earlier) earlier(*chart_.earlier);
        for (const Curve& curve : chart_.curves)
            trace(frame_, chart_, curve, curve_stroke(ground_, curve.color, curve.predicted, unit_));
        dots(frame_, chart_, inks_.peaks);
        plotter_.unclip();
        if (ground_ == Ground::paper) border();
        labels_.paint();
        fringes();
        plotter_.text(Font::small, area_.center(), {0.5, 0.5}, inks_.ticks,
                      fitted(plotter_.gui().font(Font::small), chart_.note, area_.width()));
    }

private:
    /// A thin level or upright line on whole pixels.
    void rule(ImVec2 from, ImVec2 to, ImU32 color) const {
        const float width = std::max(std::floor(0.7F * unit_), 1.0F);
        const auto snapped = [&](ImVec2 at) {
            return ImVec2(std::round(at.x - width / 2), std::round(at.y - width / 2));
        };
        plotter_.box({snapped(from), snapped(to) + ImVec2(width, width)}, color);
    }

    void border() const {
        rule(area_.low, {area_.high.x, area_.low.y}, inks_.ticks);
        rule(area_.low, {area_.low.x, area_.high.y}, inks_.ticks);
        rule({area_.high.x, area_.low.y}, area_.high, inks_.ticks);
        rule({area_.low.x, area_.high.y}, area_.high, inks_.ticks);
    }

    void upright_axis() const {
        const auto tick = [&](double value, const std::string& label) {
            const float y = frame_.at(0, value).y;
            rule({area_.low.x, y}, {area_.high.x, y}, value == 0 ? inks_.zero : inks_.grid);
            if (ground_ == Ground::paper) rule({area_.low.x - 3 * unit_, y}, {area_.low.x, y}, inks_.ticks);
            plotter_.text(Font::small, {area_.low.x - 6 * unit_, y}, {1, 0.5}, inks_.ticks, label);
        };
        const double most = std::min(area_.height() / (20 * unit_), 12.0F);
        for_each_tick(frame_.y, axis_unit(frame_.y, chart_.unit).size, most, tick);
    }

    void level_axis() const {
        const ImFont* font = plotter_.gui().font(Font::small);
        float free_from = 0;
        const auto tick = [&](double value, const std::string& label) {
            const float x = frame_.at(value, 0).x;
            rule({x, area_.low.y}, {x, area_.high.y}, inks_.grid);
            if (ground_ == Ground::paper) rule({x, area_.high.y}, {x, area_.high.y + 3 * unit_}, inks_.ticks);
            const float half = text_size(font, label).x / 2;
            if (x - half < free_from || x + half > area_.high.x + 12 * unit_) return;
            free_from = x + half + 4 * unit_;
            plotter_.text(Font::small, {x, area_.high.y + 4 * unit_}, {0.5, 0}, inks_.ticks, label);
        };
        for_each_tick(frame_.x, axis_unit(frame_.x, chart_.x_unit).size, area_.width() / (48 * unit_), tick);
        const float below = ground_ == Ground::paper ? 23 : 19;
        std::string title = axis_title(chart_.x_title, frame_.x, chart_.x_unit);
        // Under a narrow plot its first word must do.
        if (text_size(font, title).x > area_.width())
            title = axis_title(chart_.x_title.substr(0, chart_.x_title.find(' ')), frame_.x, chart_.x_unit);
        plotter_.text(Font::small, {area_.center().x, area_.high.y + below * unit_}, {0.5, 0}, inks_.titles, title);
    }

    void marks() const {
        const ImU32 color = curve_stroke(ground_, 0, true, unit_).color;
        const float top = area_.low.y;
        for (const double mark : chart_.marks) {
            const float x = std::round(frame_.at(mark, 0).x);
            plotter_.line(std::array{ImVec2(x, top), ImVec2(x, area_.high.y)},
                          {color & 0x70FFFFFFU, unit_, theory_dashes});
            plotter_.triangle({x - 4 * unit_, top}, {x + 4 * unit_, top}, {x, top + 6 * unit_}, color);
        }
    }

    /// It has a scale of its own, because a source at resonance would soon dwarf it.
    void earlier(const Chart& chart) {
        const double greatest = greatest_in(chart, frame_.x);
        if (greatest <= 0) return;
        const PlotFrame frame{area_, frame_.x, {0, 1.5 * greatest}};
        for (const Curve& curve : chart.curves) trace(frame, chart, curve, earlier_stroke(ground_, unit_));
        dots(frame, chart, inks_.earlier);
    }

    /// With several samples to a pixel, a line through them would flicker, so each column shows their whole spread.
    void band(std::span<const ImVec2> points, ImU32 color) const {
        std::vector<Area> columns;
        float column = std::floor(points[0].x);
        float top = points[0].y;
        float bottom = top;
        for (const ImVec2& point : points) {
            top = std::min(top, point.y);
            bottom = std::max(bottom, point.y);
            if (point.x < column + 1 && &point != &points.back()) continue;
            if (column >= area_.low.x - 1)
                columns.push_back({{column, top - 0.6F * unit_}, {column + 1, bottom + 0.6F * unit_}});
            column = std::floor(point.x);
            top = bottom = point.y;
        }
        plotter_.band(columns, color);
    }

    void trace(const PlotFrame& frame, const Chart& chart, const Curve& curve, const Stroke& stroke) {
        const auto [first, end] = samples_in(chart, frame.x);
        std::vector<ImVec2> points;
        for (std::size_t n = first; n <= end; ++n) {
            if (n < end && std::isfinite(curve.values[n])) {
                points.push_back(frame.at(chart.x[n], curve.values[n]));
                continue;
            }
            if (points.size() > 1 && static_cast<float>(points.size()) > 4 * (points.back().x - points[0].x)) {
                band(points, curve.predicted ? stroke.color & 0x60FFFFFFU : stroke.color);
            } else {
                plotter_.line(points, stroke);
            }
            if (chart.labels_dots) labels_.keep_above(points);
            points.clear();
        }
    }

    void dots(const PlotFrame& frame, const Chart& chart, ImU32 color) {
        const double size = axis_unit(frame.x, chart.x_unit).size;
        for (const Peak& dot : chart.dots) {
            const ImVec2 at = frame.at(dot.place, dot.height);
            plotter_.dot(at, 2.6F * unit_, color);
            if (chart.labels_dots) labels_.add(at, format_number(dot.place / size), color, &chart != &chart_);
        }
    }

    void fringes() const {
        // Deeper in, its ends would be cut short by PlotFrame::at().
        if (chart_.fringes.empty() || 10 * (frame_.x.high - frame_.x.low) < chart_.x.back() - chart_.x.front()) return;
        const float top = area_.low.y - (room_for_fringes - 1) * unit_;
        const float bottom = area_.low.y - 3 * unit_;
        plotter_.clip({{area_.low.x, top}, {area_.high.x, bottom}});
        plotter_.shades({{frame_.at(chart_.x.front(), 0).x, top}, {frame_.at(chart_.x.back(), 0).x, bottom}},
                        chart_.fringes);
        plotter_.unclip();
    }

    Plotter& plotter_;
    const PlotFrame& frame_;
    Area area_;
    const Chart& chart_;
    Ground ground_;
    ChartInks inks_;
    float unit_;
    PeakLabels labels_;
};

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

Stroke curve_stroke(Ground ground, std::size_t number, bool predicted, float unit) {
    if (predicted) {
        const ImU32 color = ground == Ground::paper ? IM_COL32(176, 92, 0, 255) : theme::warning;
        return {color, 1.4F * unit, theory_dashes};
    }
    if (ground == Ground::window) return {curve_color(number), 1.7F * unit, {}};
    static constexpr std::array dotted{1.0F, 1.2F};
    static constexpr std::array dash_dot{7.0F, 1.5F, 1.0F, 1.5F};
    static constexpr std::array long_dash{12.0F, 2.5F};
    static constexpr std::array dash_two_dots{5.0F, 1.5F, 1.0F, 1.5F, 1.0F, 1.5F};
    const std::array<Stroke, curve_colors> strokes{{{IM_COL32(12, 52, 128, 255), 1.5F * unit, {}},
                                                    {IM_COL32(200, 40, 70, 255), 1.7F * unit, dotted},
                                                    {IM_COL32(0, 112, 70, 255), 1.3F * unit, dash_dot},
                                                    {IM_COL32(172, 140, 226, 255), 2.2F * unit, {}},
                                                    {grey_ink(30), unit, long_dash},
                                                    {IM_COL32(104, 116, 0, 255), 1.3F * unit, dash_two_dots}}};
    return strokes.at(number % curve_colors);
}

Stroke earlier_stroke(Ground ground, float unit) {
    return {(ground == Ground::paper ? paper_inks : window_inks).earlier, unit, {}};
}

ImVec2 PlotFrame::at(double across, double up) const {
    // Far outside the frame is as good as anywhere outside it, and keeps lines short.
    const auto share = [](double value, Range range) {
        return static_cast<float>(std::clamp((value - range.low) / (range.high - range.low), -10.0, 11.0));
    };
    return {area.low.x + area.width() * share(across, x), area.high.y - area.height() * share(up, y)};
}

double PlotFrame::x_at(float pixel) const {
    return std::lerp(x.low, x.high, 1.0 * (pixel - area.low.x) / area.width());
}

std::pair<std::size_t, std::size_t> samples_in(const Chart& chart, Range range) {
    const auto first = static_cast<std::size_t>(std::ranges::lower_bound(chart.x, range.low) - chart.x.begin());
    const auto end = static_cast<std::size_t>(std::ranges::upper_bound(chart.x, range.high) - chart.x.begin());
    return {first > 0 ? first - 1 : 0, std::min(end + 1, chart.x.size())};
}

double greatest_in(const Chart& chart, Range range) {
    const auto [first, end] = samples_in(chart, range);
    double greatest = 0;
    for (const Curve& curve : chart.curves) {
        for (std::size_t n = first; n < end; ++n) {
            if (std::abs(curve.values[n]) < 1e36) greatest = std::max(greatest, std::abs(curve.values[n]));
        }
    }
    return greatest;
}

PrefixedUnit axis_unit(Range range, std::string_view unit) {
    return prefixed_unit(std::max(std::abs(range.low), std::abs(range.high)), unit);
}

std::string axis_title(std::string_view name, Range range, std::string_view unit) {
    return fmt::format("{} ({})", name, axis_unit(range, unit).name);
}

void paint_chart(Plotter& plotter, const PlotFrame& frame, const Chart& chart, Ground ground) {
    ChartPainter(plotter, frame, chart, ground).paint();
}

}  // namespace wavetank
