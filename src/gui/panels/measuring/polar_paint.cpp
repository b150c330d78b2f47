#include <algorithm>
#include <array>
#include <cmath>
#include <vector>

#include "gui/panels/measuring/chart_inks.hpp"
#include "gui/widgets/format.hpp"
#include "gui/widgets/paint.hpp"

namespace wavetank {
namespace {

void paint_polar_grid(Plotter& plotter, const PlotFrame& frame, std::span<const AxisTick> rings, Ground ground) {
    const ChartInks& inks = inks_on(ground);
    const float unit = plotter.gui().scale();
    const float width = std::max(0.7F * unit, 1.0F);
    const auto circle = [&](double height) {
        std::vector<ImVec2> points;
        for (int degrees = 0; degrees <= 360; degrees += 3) points.push_back(frame.at(degrees, height));
        return points;
    };
    const ImVec2 middle = frame.area.center();
    if (ground == Ground::window) plotter.dot(middle, frame.radius(), inks.ground);
    for (const AxisTick& ring : rings) {
        if (ring.value > frame.y.low) plotter.line(circle(ring.value), {inks.grid, width, {}});
    }
    for (int degrees = -150; degrees <= 180; degrees += 30) {
        const ImVec2 rim = frame.at(degrees, frame.y.high);
        plotter.line(std::array{middle, rim}, {inks.grid, width, {}});
        const std::string label = with_unit(format_to_within(degrees, 1), "°");
        const ImVec2 outwards = (rim - middle) * (1 / frame.radius());
        const ImVec2 clearance = text_size(plotter.gui().font(Font::small), label) * 0.5F + ImVec2(4, 3) * unit;
        plotter.text(Font::small, rim + ImVec2(outwards.x * clearance.x, outwards.y * clearance.y), {0.5, 0.5},
                     inks.ticks, label);
    }
    plotter.line(circle(frame.y.high), {ground == Ground::paper ? inks.ticks : inks.zero, width, {}});
}

/// The direction, between two spokes, in which labels cover least of the pattern.
double quietest_direction(const PlotFrame& frame, const Chart& chart) {
    double quietest = 0;
    double least = infinity;
    for (const double degrees : {105, 75, -105, -75, 135, -135, 45, -45}) {
        double reach = 0;
        for (const Curve& curve : chart.curves) {
            for (std::size_t n = 0; n < chart.x.size(); ++n) {
                if (std::abs(chart.x[n] - degrees) < 15)
                    reach = std::fmax(reach, frame.height_of(curve.values[n]) - frame.y.low);
            }
        }
        if (reach >= 0.9 * least) continue;
        least = reach;
        quietest = degrees;
    }
    return quietest;
}

}  // namespace

void paint_polar(Plotter& plotter, const PlotFrame& frame, const Chart& chart, Ground ground) {
    const float unit = plotter.gui().scale();
    const std::vector<AxisTick> rings =
        ticks_in(frame.y, frame.unit_of(chart), std::min(frame.radius() / (20 * unit), 6.0F));
    paint_polar_grid(plotter, frame, rings, ground);
    std::vector<ImVec2> pattern;
    for (const Curve& curve : chart.curves) {
        for (const std::vector<ImVec2>& points : pieces_of(frame, chart, curve)) {
            plotter.line(points, curve_stroke(ground, pen_of(curve), unit));
            pattern.insert(pattern.end(), points.begin(), points.end());
        }
    }
    // Two labels give the scale. Any more are written only where they hide nothing.
    const double direction = quietest_direction(frame, chart);
    int written = 0;
    for (std::size_t n = rings.size(); n-- > 0;) {
        const double share = (rings[n].value - frame.y.low) / (frame.y.high - frame.y.low);
        if (share < 0.1 || (1 - share) * frame.radius() < 9 * unit) continue;  // the rim has the angles
        const ImVec2 at = frame.at(direction, rings[n].value);
        const ImVec2 half{text_size(plotter.gui().font(Font::small), rings[n].label).x / 2 + unit, 6 * unit};
        const Area box{at - half, at + half};
        if (++written > 2 && std::ranges::any_of(pattern, [&](ImVec2 point) { return box.contains(point); })) continue;
        plotter.box(box, inks_on(ground).ground);
        plotter.text(Font::small, at, {0.5, 0.5}, inks_on(ground).titles, rings[n].label);
    }
}

}  // namespace wavetank
