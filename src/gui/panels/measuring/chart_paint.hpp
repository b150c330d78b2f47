#pragma once

#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "gui/panels/measuring/chart.hpp"
#include "gui/panels/measuring/plotter.hpp"
#include "scene/units.hpp"

// How a chart is drawn, in the window and on paper.
namespace wavetank {

/// On paper, curves differ by their dashes as well as by their colours, so that a black-and-white printer keeps them
/// apart.
enum class Ground { window, paper };

inline constexpr std::size_t curve_colors = 6;

/// Which line a Curve or a Caption has.
struct CurvePen {
    std::size_t color = 0;
    bool predicted = false;
    bool finer = false;

    bool operator==(const CurvePen&) const = default;
};

template <class Line>
CurvePen pen_of(const Line& line) {
    return {line.color, line.predicted, line.finer};
}

/// In the window.
ImU32 curve_color(CurvePen pen);
/// `unit` is Gui::scale().
Stroke curve_stroke(Ground ground, CurvePen pen, float unit);
/// Of Chart::earlier.
Stroke earlier_stroke(Ground ground, float unit);

/// Where a chart's values lie.
struct PlotFrame {
    Area area;
    Range x;
    Range y;  ///< from the bottom to the top, from the middle to the rim, or over a gather's colours
    std::optional<Decibels> decibels;  ///< if y is in them
    bool polar = false;

    /// `up` is measured as y is.
    [[nodiscard]] ImVec2 at(double across, double up) const;
    [[nodiscard]] double height_of(double value) const { return decibels ? decibels->level(value) : value; }
    /// Of one of the chart's values.
    [[nodiscard]] ImVec2 point(double across, double value) const { return at(across, height_of(value)); }
    [[nodiscard]] double x_at(ImVec2 pixel) const;
    [[nodiscard]] float radius() const { return std::min(area.width(), area.height()) / 2; }
    /// That of y.
    [[nodiscard]] std::string_view unit_of(const Chart& chart) const { return decibels ? decibels->unit : chart.unit; }
};

/// The stretches of a curve that are in or next to the frame, between its NaNs.
std::vector<std::vector<ImVec2>> pieces_of(const PlotFrame& frame, const Chart& chart, const Curve& curve);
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
inline constexpr float room_for_fringes = 26;    ///< above it, if the chart has any
inline constexpr float room_for_color_bar = 58;  ///< on the right of a gather
inline constexpr float room_beside_polar = 38;
inline constexpr float room_above_polar = 19;  ///< and below it

/// All but the titles of the upright axis and of a colour bar.
void paint_chart(Plotter& plotter, const PlotFrame& frame, const Chart& chart, Ground ground);

}  // namespace wavetank
