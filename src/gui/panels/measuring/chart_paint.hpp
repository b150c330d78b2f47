#pragma once

#include <string>
#include <utility>

#include "gui/panels/measuring/chart.hpp"
#include "gui/panels/measuring/plotter.hpp"
#include "scene/units.hpp"

// How a chart is drawn, in the window and on paper.
namespace wavetank {

/// On paper, curves differ by their dashes as well as by their colours, so that a black-and-white printer keeps them
/// apart.
enum class Ground { window, paper };

inline constexpr std::size_t curve_colors = 6;
/// In the window.
ImU32 curve_color(std::size_t number, bool predicted = false);
/// `unit` is Gui::scale().
Stroke curve_stroke(Ground ground, std::size_t number, bool predicted, float unit);
/// Of Chart::earlier.
Stroke earlier_stroke(Ground ground, float unit);

/// Where a chart's values lie.
struct PlotFrame {
    Area area;
    Range x;
    Range y;

    [[nodiscard]] ImVec2 at(double across, double up) const;
    [[nodiscard]] double x_at(float pixel) const;
};

/// The first and one past the last of the samples that are in a range, or next to it.
std::pair<std::size_t, std::size_t> samples_in(const Chart& chart, Range range);
/// The greatest size of the values of those samples.
double greatest_in(const Chart& chart, Range range);
/// The unit that the ticks count in.
PrefixedUnit axis_unit(Range range, std::string_view unit);
/// "Time (ms)".
std::string axis_title(std::string_view name, Range range, std::string_view unit);

// The room that paint_chart() takes outside the frame, in units of Gui::scale().
inline constexpr float room_below_chart = 38;
inline constexpr float room_for_fringes = 26;  ///< above it, if the chart has any

/// All but the title of the upright axis.
void paint_chart(Plotter& plotter, const PlotFrame& frame, const Chart& chart, Ground ground);

}  // namespace wavetank
