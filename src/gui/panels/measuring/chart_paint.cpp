#include "gui/panels/measuring/chart_paint.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "gui/panels/measuring/chart_inks.hpp"
#include "gui/panels/measuring/peak_labels.hpp"
#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"

namespace wavetank {
namespace {

/// `values` spans the colours.
Image picture_of(const Gather& gather, const Palette& palette, Range values, ImU32 blank) {
    constexpr int steps = 255;
    std::vector<ImU32> colors;
    colors.reserve(steps);
    for (int n = 0; n < steps; ++n) colors.push_back(to_imgui(colormap_color(palette, 2.0 * n / (steps - 1) - 1)));
    Image image{static_cast<int>(gather.columns), static_cast<int>(gather.rows)};
    image.rgba.resize(4 * gather.values.size());
    const double factor = steps / (values.high - values.low);
    auto byte = image.rgba.begin();
    for (std::size_t row = gather.rows; row-- > 0;) {
        for (const float value : std::span(gather.values).subspan(row * gather.columns, gather.columns)) {
            const double step = std::clamp((value - values.low) * factor, 0.0, steps - 1.0);
            const ImU32 color = std::isnan(step) ? blank : colors[static_cast<std::size_t>(step)];
            for (const unsigned shift : {IM_COL32_R_SHIFT, IM_COL32_G_SHIFT, IM_COL32_B_SHIFT, IM_COL32_A_SHIFT})
                *byte++ = static_cast<std::uint8_t>(color >> shift);
        }
    }
    return image;
}

class ChartPainter {
public:
    ChartPainter(Plotter& plotter, const PlotFrame& frame, const Chart& chart, Ground ground)
        : plotter_(plotter),
          frame_(frame),
          area_(frame.area),
          chart_(chart),
          ground_(ground),
          inks_(inks_on(ground)),
          unit_(plotter.gui().scale()),
          labels_(plotter, frame.area) {}

    void paint() {
        plotter_.box(area_, inks_.ground);
        if (chart_.gather) {
            upright_axis({area_, frame_.x, chart_.gather->places}, chart_.gather->unit);
        } else {
            upright_axis(frame_, frame_.unit_of(chart_));
        }
        level_axis();
        if (chart_.gather) gather(*chart_.gather);
        plotter_.clip({area_.low, {area_.high.x, area_.high.y + unit_}});
        marks();
        if (chart_.earlier) earlier(*chart_.earlier);
        for (const Curve& curve : chart_.curves)
            trace(frame_, chart_, curve, curve_stroke(ground_, pen_of(curve), unit_));
        dots(frame_, chart_, inks_.peaks);
        plotter_.unclip();
        if (ground_ == Ground::paper) border(area_);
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

    void border(Area area) const {
        rule(area.low, {area.high.x, area.low.y}, inks_.ticks);
        rule(area.low, {area.low.x, area.high.y}, inks_.ticks);
        rule({area.high.x, area.low.y}, area.high, inks_.ticks);
        rule({area.low.x, area.high.y}, area.high, inks_.ticks);
    }

    [[nodiscard]] double most_upright_ticks() const { return std::min(area_.height() / (20 * unit_), 12.0F); }

    void upright_axis(const PlotFrame& frame, std::string_view unit) const {
        for (const auto& [value, label] : ticks_in(frame.y, unit, most_upright_ticks())) {
            const float y = frame.at(0, value).y;
            rule({area_.low.x, y}, {area_.high.x, y}, value == 0 && !chart_.gather ? inks_.zero : inks_.grid);
            if (ground_ == Ground::paper || chart_.gather)
                rule({area_.low.x - 3 * unit_, y}, {area_.low.x, y}, inks_.ticks);
            plotter_.text(Font::small, {area_.low.x - 6 * unit_, y}, {1, 0.5}, inks_.ticks, label);
        }
    }

    void gather(const Gather& gather) const {
        if (!gather.values.empty()) {
            plotter_.clip(area_);
            plotter_.picture(
                {{frame_.at(gather.times.low, 0).x, area_.low.y}, {frame_.at(gather.times.high, 0).x, area_.high.y}},
                picture_of(gather, chart_.palette, frame_.y, inks_.ground));
            plotter_.unclip();
        }
        const float left = std::round(area_.high.x + 8 * unit_);
        const Area bar{{left, area_.low.y}, {left + std::round(9 * unit_), area_.high.y}};
        std::vector<ImU32> colors;
        for (int n = -16; n <= 16; ++n) colors.push_back(to_imgui(colormap_color(chart_.palette, n / 16.0)));
        plotter_.shades_upwards(bar, colors);
        if (ground_ == Ground::paper) border(bar);
        for (const auto& [value, label] : ticks_in(frame_.y, chart_.unit, most_upright_ticks())) {
            const float y = frame_.at(0, value).y;
            rule({bar.high.x, y}, {bar.high.x + 2 * unit_, y}, inks_.ticks);
            plotter_.text(Font::small, {bar.high.x + 5 * unit_, y}, {0, 0.5}, inks_.ticks, label);
        }
    }

    void level_axis() const {
        const ImFont* font = plotter_.gui().font(Font::small);
        float free_from = 0;
        for (const auto& [value, label] : ticks_in(frame_.x, chart_.x_unit, area_.width() / (48 * unit_))) {
            const float x = frame_.at(value, 0).x;
            rule({x, area_.low.y}, {x, area_.high.y}, inks_.grid);
            if (ground_ == Ground::paper || chart_.gather)
                rule({x, area_.high.y}, {x, area_.high.y + 3 * unit_}, inks_.ticks);
            const float half = text_size(font, label).x / 2;
            if (x - half < free_from || x + half > area_.high.x + 12 * unit_) continue;
            free_from = x + half + 4 * unit_;
            plotter_.text(Font::small, {x, area_.high.y + 4 * unit_}, {0.5, 0}, inks_.ticks, label);
        }
        const float below = ground_ == Ground::paper ? 23 : 19;
        std::string title = axis_title(chart_.x_title, frame_.x, chart_.x_unit);
        // Under a narrow plot its first word must do.
        if (text_size(font, title).x > area_.width())
            title = axis_title(chart_.x_title.substr(0, chart_.x_title.find(' ')), frame_.x, chart_.x_unit);
        plotter_.text(Font::small, {area_.center().x, area_.high.y + below * unit_}, {0.5, 0}, inks_.titles, title);
    }

    void marks() const {
        const Stroke theory = curve_stroke(ground_, {.predicted = true}, unit_);
        const ImU32 color = theory.color;
        const float top = area_.low.y;
        for (const double mark : chart_.marks) {
            const float x = std::round(frame_.at(mark, 0).x);
            plotter_.line(std::array{ImVec2(x, top), ImVec2(x, area_.high.y)},
                          {color & 0x70FFFFFFU, unit_, theory.dashes});
            plotter_.triangle({x - 4 * unit_, top}, {x + 4 * unit_, top}, {x, top + 6 * unit_}, color);
        }
    }

    /// It has a scale of its own, because a source at resonance would soon dwarf it.
    void earlier(const Chart& chart) {
        const double greatest = greatest_in(chart, frame_.x);
        if (greatest <= 0) return;
        const double top = frame_.height_of((frame_.decibels ? 5 : 1.5) * greatest);
        const double bottom = frame_.decibels ? top - (frame_.y.high - frame_.y.low) : 0;
        const PlotFrame frame{area_, frame_.x, {bottom, top}, frame_.decibels};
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
        for (const std::vector<ImVec2>& points : pieces_of(frame, chart, curve)) {
            if (points.size() > 1 && static_cast<float>(points.size()) > 4 * (points.back().x - points[0].x)) {
                band(points, curve.predicted ? stroke.color & 0x60FFFFFFU : stroke.color);
            } else {
                plotter_.line(points, stroke);
            }
            if (chart.labels_dots) labels_.keep_above(points);
        }
    }

    void dots(const PlotFrame& frame, const Chart& chart, ImU32 color) {
        const double size = axis_unit(frame.x, chart.x_unit).size;
        for (const Peak& dot : chart.dots) {
            const ImVec2 at = frame.point(dot.place, dot.height);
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

ImVec2 PlotFrame::at(double across, double up) const {
    // Far outside the frame is as good as anywhere outside it, and keeps lines short.
    const auto share = [](double value, Range range) {
        return static_cast<float>(std::clamp((value - range.low) / (range.high - range.low), -10.0, 11.0));
    };
    if (polar) {
        const double angle = across * pi / 180;
        const ImVec2 outwards{static_cast<float>(std::cos(angle)), static_cast<float>(-std::sin(angle))};
        return area.center() + outwards * (radius() * std::clamp(share(up, y), 0.0F, 1.0F));
    }
    return {area.low.x + area.width() * share(across, x), area.high.y - area.height() * share(up, y)};
}

double PlotFrame::x_at(ImVec2 pixel) const {
    if (polar) return std::atan2(area.center().y - pixel.y, pixel.x - area.center().x) * 180 / pi;
    return std::lerp(x.low, x.high, 1.0 * (pixel.x - area.low.x) / area.width());
}

std::vector<std::vector<ImVec2>> pieces_of(const PlotFrame& frame, const Chart& chart, const Curve& curve) {
    const auto [first, end] = samples_in(chart, frame.x);
    std::vector<std::vector<ImVec2>> pieces;
    for (std::size_t n = first; n < end; ++n) {
        if (!std::isfinite(curve.values[n])) continue;
        if (n == first || !std::isfinite(curve.values[n - 1])) pieces.emplace_back();
        pieces.back().push_back(frame.point(chart.x[n], curve.values[n]));
    }
    return pieces;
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
    if (unit.empty()) return std::string(name);
    return fmt::format("{} ({})", name, axis_unit(range, unit).name);
}

void paint_chart(Plotter& plotter, const PlotFrame& frame, const Chart& chart, Ground ground) {
    if (frame.polar) return paint_polar(plotter, frame, chart, ground);
    ChartPainter(plotter, frame, chart, ground).paint();
}

}  // namespace wavetank
