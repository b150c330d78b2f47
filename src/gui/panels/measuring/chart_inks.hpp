#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "gui/panels/measuring/chart_paint.hpp"

// What the painters of the kinds of chart share.
namespace wavetank {

struct ChartInks {
    ImU32 ground;
    ImU32 grid;
    ImU32 zero;
    ImU32 ticks;
    ImU32 titles;
    ImU32 peaks;
    ImU32 earlier;
};

const ChartInks& inks_on(Ground ground);

struct AxisTick {
    double value;
    std::string label;  ///< in axis_unit()
};

/// Round values in a range, at most `most` of them.
std::vector<AxisTick> ticks_in(Range range, std::string_view unit, double most);

/// The disc that fits the frame's area, and the angles round it.
void paint_polar(Plotter& plotter, const PlotFrame& frame, const Chart& chart, Ground ground);

}  // namespace wavetank
