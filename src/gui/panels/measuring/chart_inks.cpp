#include "gui/panels/measuring/chart_inks.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "gui/widgets/format.hpp"
#include "gui/widgets/theme.hpp"

namespace wavetank {
namespace {

constexpr ImU32 grey_ink(unsigned level) {
    return IM_COL32(level, level, level, 255);
}

constexpr ChartInks window_inks{
    IM_COL32(19, 21, 25, 255), theme::raised, theme::pressed, theme::faint, theme::muted, theme::text, theme::muted};
constexpr ChartInks paper_inks{grey_ink(255), grey_ink(222), grey_ink(150), grey_ink(0),
                               grey_ink(0),   grey_ink(0),   grey_ink(130)};

double tick_step(double least, std::string_view unit) {
    if (unit == "°" && least > 10) {
        for (const double degrees : {15, 30, 45, 90, 180}) {
            if (degrees >= least) return degrees;
        }
    }
    const double step = round_down(least);
    return step < least ? round_down(2.6 * step) : step;
}

}  // namespace

const ChartInks& inks_on(Ground ground) {
    return ground == Ground::paper ? paper_inks : window_inks;
}

std::vector<AxisTick> ticks_in(Range range, std::string_view unit, double most) {
    const double least = (range.high - range.low) / std::max(most, 2.0);
    if (!std::isnormal(least)) return {};
    const double step = tick_step(least, unit);
    const double size = axis_unit(range, unit).size;
    const double first = std::ceil(range.low / step - 1e-9);
    std::vector<AxisTick> ticks;
    for (int n = 0; n <= most + 1 && (first + n) * step <= range.high + 1e-9 * step; ++n) {
        const double value = (first + n) * step;
        const double resolution = unit == "°" ? std::min(step, 1.0) : step / size;
        ticks.push_back({value, first + n == 0 ? std::string("0") : format_to_within(value / size, resolution)});
    }
    return ticks;
}

ImU32 curve_color(CurvePen pen) {
    // Amber is kept for theory.
    constexpr std::array<ImU32, curve_colors> colors{theme::accent,
                                                     IM_COL32(244, 126, 150, 255),
                                                     IM_COL32(112, 214, 160, 255),
                                                     IM_COL32(180, 150, 250, 255),
                                                     IM_COL32(214, 220, 228, 255),
                                                     IM_COL32(200, 220, 100, 255)};
    if (pen.finer) return IM_COL32_WHITE;
    return pen.predicted ? theme::warning : colors.at(pen.color % curve_colors);
}

Stroke curve_stroke(Ground ground, CurvePen pen, float unit) {
    static constexpr std::array theory_dashes{4.0F, 2.5F};
    static constexpr std::array finer_dashes{3.0F, 3.0F};
    if (pen.finer) return {ground == Ground::paper ? grey_ink(0) : curve_color(pen), unit, finer_dashes};
    if (pen.predicted) {
        const ImU32 color = ground == Ground::paper ? IM_COL32(176, 92, 0, 255) : theme::warning;
        return {color, 1.4F * unit, theory_dashes};
    }
    if (ground == Ground::window) return {curve_color(pen), 1.7F * unit, {}};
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
    return strokes.at(pen.color % curve_colors);
}

Stroke earlier_stroke(Ground ground, float unit) {
    return {inks_on(ground).earlier, unit, {}};
}

}  // namespace wavetank
